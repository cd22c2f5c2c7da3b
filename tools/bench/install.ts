import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../../src/node/bundled.ts";
import { megabytes, printTable, ratio, VERSUS } from "./measure.ts";

const PROMPTFOO = "promptfoo@0.126.0";
const LANGCHAIN = ["@langchain/core@1.5.1", "js-tiktoken@1.0.21"];

export const langChainIn = (folder: string): string => join(folder, "langchain");
export const oursIn = (folder: string): string =>
  join(folder, "ours", "node_modules", ".bin", "history-lab");
export const promptfooIn = (folder: string): string =>
  join(folder, "promptfoo", "node_modules", ".bin", "promptfoo");

function install(cwd: string, ...what: string[]): void {
  rmSync(cwd, { recursive: true, force: true });
  mkdirSync(cwd, { recursive: true });
  writeFileSync(join(cwd, "package.json"), "{}");
  execFileSync(
    "npm",
    ["install", "--prefix", cwd, "--ignore-scripts", "--loglevel=error", ...what],
    {
      cwd,
      stdio: ["ignore", 2, 2],
    },
  );
}

/** `npm ls` fails if the folder lacks a package, or has it from a benchmark of another version. */
function installOnce(cwd: string, ...what: string[]): void {
  const isThere = (spec: string): boolean =>
    spawnSync("npm", ["ls", "--prefix", cwd, "--depth=0", spec]).status === 0;
  if (!what.every(isThere)) install(cwd, ...what);
}

export function installOurs(folder: string): void {
  mkdirSync(folder, { recursive: true });
  const tarball = execFileSync("npm", ["pack", "-s", "--pack-destination", folder], {
    cwd: packageRoot,
    encoding: "utf8",
  });
  install(join(folder, "ours"), join(folder, tarball.trim()));
}

export function installPromptfoo(folder: string): void {
  installOnce(join(folder, "promptfoo"), PROMPTFOO);
}

export function installLangChain(folder: string): void {
  installOnce(langChainIn(folder), ...LANGCHAIN);
}

export function benchInstall(folder: string): void {
  const [theirs, ours] = ["promptfoo", "ours"].map((name) =>
    parseInt(execFileSync("du", ["-sm", join(folder, name, "node_modules")], { encoding: "utf8" })),
  ) as [number, number];
  printTable(VERSUS, [
    ["Size on disk", megabytes(theirs), "", megabytes(ours), ratio(theirs, ours)],
  ]);
}
