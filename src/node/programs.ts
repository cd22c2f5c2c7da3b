// Some of our code runs somewhere else: on a thread, in another process, on a student's computer.
// This gives each such program as one text, with everything that it imports bundled in.
import { readFileSync } from "node:fs";
import type { BuildOptions } from "esbuild";
import { BUNDLED_FOLDERS, isCheckout, listBundled, packageRoot, readBundled } from "./bundled.ts";

/** A script for Node's `eval`, which expects CommonJS. */
const NODE_SCRIPT: BuildOptions = { platform: "node", format: "cjs", target: "node20.19" };

export const NODE_MODULE: BuildOptions = {
  platform: "node",
  format: "esm",
  target: "node20.19",
  // These run programs of their own, so they cannot be bundled. `canvas` is optional in linkedom.
  external: ["tsx", "esbuild", "canvas"],
  // Some of the libraries are CommonJS, and call require() for Node's own modules.
  banner: {
    js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
  },
};

/** Each program's esbuild options. It must come out as one file. */
const PROGRAMS = {
  "mode-worker": { ...NODE_SCRIPT, entryPoints: ["src/node/mode-worker.ts"] },
  "ollama-guard": { ...NODE_SCRIPT, entryPoints: ["src/node/ollama-guard.ts"] },
} satisfies Record<string, BuildOptions>;

export type ProgramName = keyof typeof PROGRAMS;

/** The build puts every program's text here. */
declare const BUILT_PROGRAMS: Record<ProgramName, string>;

/** In a checkout it is built afresh, so that it has every change to the source. */
export async function programText(name: ProgramName): Promise<string> {
  return isCheckout ? bundle(PROGRAMS[name]) : BUILT_PROGRAMS[name];
}

/** The esbuild `define` that fills BUILT_PROGRAMS. */
export async function builtPrograms(): Promise<Record<string, string>> {
  const names = Object.keys(PROGRAMS) as ProgramName[];
  const texts = await Promise.all(names.map(async (name) => [name, await programText(name)]));
  return { BUILT_PROGRAMS: JSON.stringify(Object.fromEntries(texts)) };
}

/** The whole command, with its scenarios and reference runs, as the text of `lab.mjs`. */
export async function labProgramText(): Promise<string> {
  if (!isCheckout) return readFileSync(new URL("lab.mjs", import.meta.url), "utf8");
  const files = BUNDLED_FOLDERS.map((folder) => [
    folder,
    Object.fromEntries(listBundled(folder).map((name) => [name, readBundled(folder, name)])),
  ]);
  const EMBEDDED_FILES = JSON.stringify(Object.fromEntries(files));
  const define = { ...(await builtPrograms()), EMBEDDED_FILES };
  return bundle({ ...NODE_MODULE, entryPoints: ["src/cli/main.ts"], define });
}

async function bundle(options: BuildOptions): Promise<string> {
  const { build } = await import("esbuild");
  const { outputFiles } = await build({
    absWorkingDir: packageRoot,
    bundle: true,
    minifyWhitespace: true,
    minifySyntax: true,
    logLevel: "error",
    ...options,
    write: false,
  });
  return outputFiles[0]!.text;
}
