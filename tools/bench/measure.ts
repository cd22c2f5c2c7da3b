import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { markdownBlock } from "../../src/report/formats/markdown.ts";

export const RUNS = Number(process.env.BENCH_RUNS ?? 3);

const workFolders: string[] = [];
process.on("exit", () => workFolders.forEach((made) => rmSync(made, { recursive: true })));

export function workFolder(parent: string): string {
  workFolders.push(mkdtempSync(join(parent, "work-")));
  return workFolders.at(-1)!;
}

export interface Command {
  argv: string[];
  cwd: string;
  env?: Record<string, string>;
}

export interface Measurement {
  seconds: number;
  /** The peak of the largest process. */
  megabytes: number;
  stdout: string;
}

export async function measure({ argv, cwd, env }: Command): Promise<Measurement> {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(npm_|INIT_CWD|OLLAMA_)/.test(name),
  );
  const startedAt = performance.now();
  const child = spawn("time", ["--format", "\n%M", ...argv], {
    cwd,
    env: { ...Object.fromEntries(inherited), ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  const seconds = (performance.now() - startedAt) / 1000;
  if (code !== 0)
    throw new Error(`${argv.join(" ")} exited with ${code}:\n${stderr}${stdout.slice(-2000)}`);
  return { seconds, megabytes: Number(stderr.trim().split("\n").at(-1)) / 1024, stdout };
}

/** The contenders take turns, so that a slow minute falls on all of them. Gives each one's median run. */
export async function race<Name extends string, Result extends Measurement>(
  contenders: Record<Name, () => Promise<Result>>,
): Promise<Record<Name, Result>> {
  const entries = Object.entries<() => Promise<Result>>(contenders);
  const results = entries.map((): Result[] => []);
  for (let round = 0; round < RUNS; round++) {
    for (const [index, [, run]] of entries.entries()) results[index]!.push(await run());
  }
  const median = (runs: Result[]): Result =>
    runs.sort((a, b) => a.seconds - b.seconds)[Math.floor(RUNS / 2)]!;
  return Object.fromEntries(
    entries.map(([name], index) => [name, median(results[index]!)]),
  ) as Record<Name, Result>;
}

export const seconds = (measured: Measurement): string => `${measured.seconds.toFixed(2)} s`;
export const megabytes = (value: number): string => `${value.toFixed(value < 10 ? 1 : 0)} MB`;

export const ratio = (theirs: number, ours: number): string => `${(theirs / ours).toFixed(2)}x`;

export const VERSUS = ["Work", "promptfoo", "Bare loop", "history-lab", "Ratio"];

export function printTable(columns: string[], rows: string[][]): void {
  console.log(markdownBlock({ kind: "table", columns, rows }));
}
