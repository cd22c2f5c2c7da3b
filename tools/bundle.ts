import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { packageRoot } from "../src/node/bundled.ts";
import { builtPrograms, labProgramText, NODE_MODULE } from "../src/node/programs.ts";

/** The installed command and the API, in chunks, so that a command loads only what it uses. */
export async function bundlePackage(folder: string): Promise<void> {
  await build({
    ...NODE_MODULE,
    absWorkingDir: packageRoot,
    entryPoints: { cli: "src/cli/main.ts", index: "src/index.ts" },
    outdir: folder,
    bundle: true,
    splitting: true,
    minifyWhitespace: true,
    minifySyntax: true,
    logLevel: "error",
    define: await builtPrograms(),
  });
  writeFileSync(join(folder, "lab.mjs"), await labProgramText());
}
