import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { discard, modelsDir, scratchDir } from "./folders.ts";
import { blobPath, manifestPath, modelFile, readLayers } from "./model-file.ts";
import { startOllama } from "./ollama.ts";
import { copyWithPreTokenizer } from "./pre-tokenizer.ts";
import { run } from "./programs.ts";

export interface ModelSource {
  name: string;
  /** Whatever the model is made from. When it changes, the model is imported again. */
  recipe: unknown;
  flags?: string[];
  /** Replaces the pre-tokenizer that Ollama's importer chooses. It has no flag for this. */
  preTokenizer?: string;
  /** Fills a folder with a Modelfile and the files that it needs. */
  write(dir: string): Promise<void>;
}

/**
 * An import leaves working files of several times the model's size in the model folder. So it
 * runs on a server and folder of its own, and only the finished model moves to the shared one.
 */
export async function importModel(source: ModelSource): Promise<void> {
  const { name, recipe, flags = [], preTokenizer, write } = source;
  const receipt = join(modelsDir, `${name.replace(":", "-")}.imported`);
  const digest = createHash("sha256").update(JSON.stringify(recipe)).digest("hex");
  if (existsSync(receipt) && readFileSync(receipt, "utf8") === digest && modelFile(name)) return;

  const sourceDir = scratchDir("source");
  const stagingDir = scratchDir("import");
  const server = await startOllama({ modelsDir: stagingDir });
  try {
    await write(sourceDir);
    console.error(`Importing ${name} ...`);
    const modelfile = join(sourceDir, "Modelfile");
    await run(server.binary, ["create", name, "-f", modelfile, ...flags], server.env);
    if (preTokenizer) {
      const converted = modelFile(name, stagingDir)!;
      await copyWithPreTokenizer(converted, join(sourceDir, "model.gguf"), preTokenizer);
      writeFileSync(modelfile, "FROM ./model.gguf\n");
      await run(server.binary, ["create", name, "-f", modelfile], server.env);
    }
    // The manifest goes last, because it is what makes a server list the model.
    for (const path of [...readLayers(stagingDir, name).map(blobPath), manifestPath(name)]) {
      mkdirSync(dirname(join(modelsDir, path)), { recursive: true });
      renameSync(join(stagingDir, path), join(modelsDir, path));
    }
    writeFileSync(receipt, digest);
  } finally {
    await server.stop();
    [sourceDir, stagingDir].forEach(discard);
  }
}
