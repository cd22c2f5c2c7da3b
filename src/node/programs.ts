// Some of our code runs somewhere else: on a thread, in another process, on a student's computer.
// This gives each such program as one text, with everything that it imports bundled in.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { BuildOptions } from "esbuild";
import {
  BUNDLED_FOLDERS,
  embedded,
  isCheckout,
  listBundled,
  packageRoot,
  readBundled,
} from "./bundled.ts";
import { inputsOf, noticesOfChunks, noticesOfSources, withNotices } from "./notices.ts";

export const EVERY_BUNDLE: BuildOptions = {
  absWorkingDir: packageRoot,
  bundle: true,
  minifyWhitespace: true,
  minifySyntax: true,
  logLevel: "error",
  // For Node, its package.json names a build from which the other languages cannot be shaken out.
  alias: { stopword: "stopword/src/stopword.js" },
};

/** A script for Node's `eval`, which expects CommonJS. */
const NODE_SCRIPT: BuildOptions = { platform: "node", format: "cjs", target: "node20.19" };

export const NODE_MODULE: BuildOptions = {
  platform: "node",
  format: "esm",
  target: "node20.19",
  // The first two run programs of their own, so they cannot be bundled. The others are optional
  // extras of libraries, and are never loaded.
  external: ["tsx", "esbuild", "canvas", "kerberos"],
  // Some of the libraries are CommonJS, and call require() for Node's own modules.
  banner: {
    js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
  },
};

const BROWSER_SCRIPT: BuildOptions = {
  format: "iife",
  target: "es2022",
  minifyIdentifiers: true,
  jsx: "automatic",
  jsxImportSource: "preact",
  loader: { ".css": "text" },
};

/** Each program's esbuild options. It must come out as one file. */
const PROGRAMS = {
  "mode-worker": { ...NODE_SCRIPT, entryPoints: ["src/node/mode-worker.ts"] },
  guard: { ...NODE_SCRIPT, entryPoints: ["src/node/guard.ts"] },
  page: { ...BROWSER_SCRIPT, entryPoints: ["src/web/main.tsx"] },
  "page-counter": { ...BROWSER_SCRIPT, entryPoints: ["src/web/counter-script.ts"] },
  "lab-page": { ...BROWSER_SCRIPT, entryPoints: ["src/web/lab/main.tsx"] },
  "lab-worker": { ...BROWSER_SCRIPT, entryPoints: ["src/web/lab/worker.ts"] },
} satisfies Record<string, BuildOptions>;

export type ProgramName = keyof typeof PROGRAMS;

/** In a checkout it is built afresh, so that it has every change to the source. */
export async function programText(name: ProgramName): Promise<string> {
  if (isCheckout) return bundle(PROGRAMS[name]);
  return (
    embedded?.programs?.[name] ?? readFileSync(new URL(`programs/${name}`, import.meta.url), "utf8")
  );
}

/** Every program's text by its name, for dist/programs/ and for lab.mjs to carry. */
export async function everyProgramText(): Promise<Record<string, string>> {
  const names = Object.keys(PROGRAMS) as ProgramName[];
  const texts = names.map(async (name) => [name, await programText(name)]);
  return Object.fromEntries(await Promise.all(texts));
}

/** Where each lab.mjs starts, in a checkout and in dist/. */
export const COMMAND_ENTRIES = {
  instructor: { in: "src/cli/main.ts", out: "instructor-cli" },
  students: { in: "src/cli/student-main.ts", out: "student-cli" },
};

export type Audience = keyof typeof COMMAND_ENTRIES;

/**
 * The command, with its scenarios and reference runs, as the text of `lab.mjs`. An installed copy
 * joins it together from its own chunks when asked, so that it holds no library twice.
 */
export async function labProgramText(audience: Audience): Promise<string> {
  if (embedded) {
    return embedded.labPrograms?.[audience] ?? readFileSync(new URL(import.meta.url), "utf8");
  }
  const folders = BUNDLED_FOLDERS.map((folder) => [
    folder,
    Object.fromEntries(listBundled(folder).map((name) => [name, readBundled(folder, name)])),
  ]);
  const files = { ...Object.fromEntries(folders), programs: await everyProgramText() };
  // Students are given lab.html, so their lab.mjs is spared its megabytes.
  const programs = { ...files.programs, "lab-page": undefined };
  const students = await bundleCommand("students", { ...files, programs });
  if (audience === "students") return students;
  // A lab.mjs has no bundler, so the instructor's carries the students' ready-made.
  return bundleCommand("instructor", { ...files, labPrograms: { students } });
}

/** The lab counts as Llama 3 does, so it is spared these megabytes: as sources, and as chunks. */
const OTHER_TOKENIZERS = [
  "*/o200k.ts",
  "*/template-counter.ts",
  "./o200k-*",
  "./template-counter-*",
];

function bundleCommand(audience: Audience, files: object): Promise<string> {
  const entry = COMMAND_ENTRIES[audience];
  const external = [...NODE_MODULE.external!, ...OTHER_TOKENIZERS];
  const options = { ...NODE_MODULE, external, define: { EMBEDDED_FILES: JSON.stringify(files) } };
  if (isCheckout) return bundle({ ...options, entryPoints: [entry.in] });
  const built = fileURLToPath(new URL(`${entry.out}.js`, import.meta.url));
  // Each chunk has the banner already.
  return bundle({ ...options, entryPoints: [built], banner: {} });
}

/** One file, which ends with the licence notices of what went into it. */
export async function bundle(options: BuildOptions): Promise<string> {
  const { build } = await import("esbuild");
  const built = await build({ ...EVERY_BUNDLE, ...options, write: false, metafile: true });
  const inputs = Object.values(built.metafile.outputs).flatMap(inputsOf);
  const notices = isCheckout ? noticesOfSources(inputs) : noticesOfChunks(inputs);
  return withNotices(built.outputFiles[0]!.text, notices);
}
