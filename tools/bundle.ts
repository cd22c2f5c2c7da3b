import { mkdirSync, writeFileSync } from "node:fs";
import { basename, join, sep } from "node:path";
import { build } from "esbuild";
import type { Metafile } from "esbuild";
import { packageRoot } from "../src/node/bundled.ts";
import { inputsOf, noticesOfSources, withNotices, writeNotices } from "../src/node/notices.ts";
import type { BuiltNotices } from "../src/node/notices.ts";
import {
  bundle,
  COMMAND_ENTRIES,
  EVERY_BUNDLE,
  everyProgramText,
  NODE_MODULE,
} from "../src/node/programs.ts";
import { QUICK_START } from "./quick-start.ts";

/** The installed command and the API, in chunks, so that a command loads only what it uses. */
export async function bundlePackage(folder: string): Promise<void> {
  const { metafile } = await build({
    ...EVERY_BUNDLE,
    ...NODE_MODULE,
    entryPoints: [
      ...Object.values(COMMAND_ENTRIES),
      { in: "src/cli/installed.ts", out: "cli" },
      { in: "src/index.ts", out: "index" },
    ],
    outdir: folder,
    splitting: true,
    plugins: QUICK_START,
    metafile: true,
  });
  noteChunks(folder, metafile);
  await bundleModes(folder);
  mkdirSync(join(folder, "programs"));
  for (const [name, text] of Object.entries(await everyProgramText())) {
    writeFileSync(join(folder, "programs", name), text);
  }
}

/** The chunks share one file of notices, and a list of which has which, for `handout` to read. */
function noteChunks(folder: string, { outputs }: Metafile): void {
  const built: BuiltNotices = { notices: {}, chunks: {} };
  for (const [path, output] of Object.entries(outputs)) {
    const notices = noticesOfSources(inputsOf(output));
    Object.assign(built.notices, notices);
    built.chunks[basename(path)] = Object.keys(notices);
  }
  writeFileSync(join(folder, "NOTICE.txt"), writeNotices(built.notices));
  writeFileSync(join(folder, "notices.json"), JSON.stringify(built));
}

/** "history-lab/modes" is one file that imports nothing, so that it runs wherever an application does. */
async function bundleModes(folder: string): Promise<void> {
  const text = await bundle({
    entryPoints: ["src/modes/index.ts"],
    format: "esm",
    target: "es2023",
  });
  writeFileSync(join(folder, "modes.js"), text);
}

/** An entry's types as one file. It holds those that it takes from libraries, which are not installed. */
export async function bundleTypes(entry: string, file: string): Promise<void> {
  const [{ rollup }, { dts }] = await Promise.all([import("rollup"), import("rollup-plugin-dts")]);
  const types = await rollup({
    input: join(packageRoot, entry),
    external: /^node:/,
    plugins: [dts({ respectExternal: true })],
    logLevel: "silent",
  });
  const [{ code, modules }] = (await types.generate({})).output;
  const inputs = Object.keys(modules).filter((path) => modules[path]!.renderedLength > 0);
  const paths = inputs.map((path) => path.replaceAll(sep, "/"));
  writeFileSync(file, withNotices(code, noticesOfSources(paths)));
}
