import { createWriteStream } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { EnvHttpProxyAgent, fetch } from "undici";
import { importModel } from "./import-model.ts";

export const SMOLLM = "smollm2:360m";

const REPOSITORY = "HuggingFaceTB/SmolLM2-360M-Instruct";
const FILES = [
  "config.json",
  "generation_config.json",
  "special_tokens_map.json",
  "tokenizer_config.json",
  "tokenizer.json",
  "model.safetensors",
];

export async function addSmolLm(): Promise<void> {
  const flags = ["-q", "q8_0"];
  await importModel({
    name: SMOLLM,
    recipe: [REPOSITORY, flags],
    flags,
    async write(dir) {
      console.error(`Downloading ${REPOSITORY} (730 MB) ...`);
      for (const file of FILES) await download(file, dir);
      await writeFile(join(dir, "Modelfile"), "FROM .\n");
    },
  });
}

async function download(file: string, dir: string): Promise<void> {
  const hub = (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/$/, "");
  const url = `${hub}/${REPOSITORY}/resolve/main/${file}`;
  // Node's own fetch ignores HTTPS_PROXY, which is often the only way through a firewall.
  const dispatcher = new EnvHttpProxyAgent();
  try {
    const response = await fetch(url, { dispatcher });
    if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`);
    await pipeline(response.body, createWriteStream(join(dir, file)));
  } catch (error) {
    const { message, cause } = error as Error;
    throw new Error(
      `Could not download ${url}: ${(cause instanceof Error && cause.message) || message}.\n` +
        "Run this again, or set HTTPS_PROXY to your proxy or HF_ENDPOINT to a mirror.",
      { cause: error },
    );
  } finally {
    await dispatcher.destroy();
  }
}
