import { join } from "node:path";
import type { BuildOptions } from "esbuild";
import { BUNDLED_FOLDERS, listBundled, packageRoot, readBundled } from "../src/node/bundled.ts";

const shared: BuildOptions = {
  absWorkingDir: packageRoot,
  bundle: true,
  platform: "node",
  format: "esm",
  target: "node20.19",
  minifyWhitespace: true,
  minifySyntax: true,
  logLevel: "error",
  // Some of the libraries are CommonJS, and call require() for Node's own modules.
  banner: {
    js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
  },
};

/** These run programs of their own, so they cannot be bundled. `canvas` is optional in linkedom. */
const UNBUNDLED = ["tsx", "esbuild", "canvas"];

/** The installed command and the API, in chunks, so that a command loads only what it uses. */
export async function bundlePackage(folder: string): Promise<void> {
  const { build } = await import("esbuild");
  await build({
    ...shared,
    entryPoints: { cli: "src/cli/main.ts", index: "src/index.ts" },
    outdir: folder,
    splitting: true,
    external: UNBUNDLED,
  });
}

/** The whole program, with its scenarios and reference runs, as the text of `lab.mjs`. */
export async function bundleOneFile(): Promise<string> {
  const { build } = await import("esbuild");
  const files = BUNDLED_FOLDERS.map((folder) => [
    folder,
    Object.fromEntries(listBundled(folder).map((name) => [name, readBundled(folder, name)])),
  ]);
  const { outputFiles } = await build({
    ...shared,
    entryPoints: [join("src", "cli", "main.ts")],
    write: false,
    external: UNBUNDLED,
    define: { EMBEDDED_FILES: JSON.stringify(Object.fromEntries(files)) },
  });
  return outputFiles[0]!.text;
}
