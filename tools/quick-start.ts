// Most of a short run is spent loading the program. These esbuild plugins make dist/ quicker to
// load, and change nothing in what it does.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Plugin } from "esbuild";
import { packageRoot } from "../src/node/bundled.ts";

/**
 * esbuild makes a chunk for each set of `import()`s that share some code. That cuts a run into 70
 * files, and Node is slow to open each. If every `import()` shares all of a run, it takes a few.
 */
const runInOneChunk: Plugin = {
  name: "run-in-one-chunk",
  setup(build) {
    build.onResolve({ filter: /^\..*\.ts$/ }, ({ kind, path, resolveDir }) => {
      const isLater = kind === "dynamic-import" && path !== "./main.ts";
      return isLater ? { path: join(resolveDir, path), namespace: "after-run" } : undefined;
    });
    build.onLoad({ filter: /./, namespace: "after-run" }, ({ path }) => ({
      contents: `import "./src/cli/run.ts"; export * from ${JSON.stringify(path)};`,
      resolveDir: packageRoot,
    }));
  },
};

/** A hundred thousand tokens are read three times as fast from JSON as from JavaScript. */
const vocabulariesAsJson: Plugin = {
  name: "vocabularies-as-json",
  setup(build) {
    const parsing = (json: string): { contents: string; loader: "js" } => ({
      contents: `export default JSON.parse(${JSON.stringify(json)});`,
      loader: "js",
    });
    build.onLoad({ filter: /llama3-ranks\.json$/ }, ({ path }) =>
      parsing(readFileSync(path, "utf8")),
    );
    build.onLoad({ filter: /bpeRanks.\w+\.js$/ }, async ({ path }) =>
      parsing(JSON.stringify((await import(pathToFileURL(path).href)).default)),
    );
  },
};

/** Puts text-width.ts in the place of string-width. cli-table3 has an older one, which it keeps. */
const plainTextWidth: Plugin = {
  name: "plain-text-width",
  setup(build) {
    build.onResolve({ filter: /^string-width$/ }, ({ kind }) =>
      kind === "import-statement" ? { path: join(packageRoot, "tools/text-width.ts") } : undefined,
    );
    // Written as a literal, its pattern for emoji would be checked when the chunk is read.
    build.initialOptions.supported = { "regexp-set-notation": false };
  },
};

export const QUICK_START: Plugin[] = [runInOneChunk, vocabulariesAsJson, plainTextWidth];
