import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { inject, onTestFinished } from "vitest";
import { isFile } from "../../src/node/text-file.ts";

/** A folder, with a space in its path, that is removed when the test ends. */
export function scratch(files: Record<string, string | Uint8Array> = {}) {
  // The temporary folder is behind a link on macOS, and may have a short name on Windows.
  const folder = mkdtempSync(join(realpathSync.native(tmpdir()), "history lab "));
  // Windows keeps a folder while a program is in it. A killed one takes a moment to end, and the
  // esbuild that loaded a TypeScript mode lasts as long as this process does.
  onTestFinished(() =>
    rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch((error) => {
      if (error.code !== "EBUSY") throw error;
    }),
  );
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** The environment of a machine with no Ollama, no keys, no proxy and no settings. */
export function cleanEnv(extra: Record<string, string> = {}) {
  const settings =
    /^(npm_|INIT_CWD|OLLAMA_|OPENAI_|ANTHROPIC_|LLM_|HISTORY_LAB_|COLUMNS|PATH$|\w+_PROXY$)/i;
  const hasOllama = (folder: string) =>
    ["ollama", "ollama.exe"].some((name) => isFile(join(folder, name)));
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !settings.test(name))),
    PATH: (process.env.PATH ?? "")
      .split(delimiter)
      .filter((folder) => !hasOllama(folder))
      .join(delimiter),
    HISTORY_LAB_CACHE: process.env.HISTORY_LAB_CACHE,
    NODE_OPTIONS: `--import=${new URL("default-port.mjs", import.meta.url)}`,
    ...extra,
  };
}

/** Changes this process's environment in place, since the code under test may hold on to it. */
export function replaceEnv(env: Record<string, string | undefined>) {
  for (const name of Object.keys(process.env)) if (!(name in env)) delete process.env[name];
  for (const [name, value] of Object.entries(env))
    if (value !== undefined) process.env[name] = value;
}

export interface Launch {
  cwd?: string;
  env?: Record<string, string>;
  input?: string;
}

export function launch(
  file: string,
  args: string[],
  { cwd = scratch(), env, input = "" }: Launch = {},
) {
  const child = spawn(file, args, { cwd, env: cleanEnv(env) });
  onTestFinished(() => void child.kill("SIGKILL"));
  const output = { stdout: "", stderr: "" };
  child.stdout.setEncoding("utf8").on("data", (text) => (output.stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text) => (output.stderr += text));
  child.stdin.on("error", () => {}).end(input);
  const done = new Promise<number | null>((resolve, reject) =>
    child.on("close", resolve).on("error", reject),
  ).then((code) => outcomeOf(output, code, cwd));
  return Object.assign(done, { child });
}

export function outcomeOf(
  output: { stdout: string; stderr: string },
  code: number | null,
  cwd: string,
) {
  return {
    ...output,
    code,
    cwd,
    /** stdout with its line wrapping undone. */
    text: output.stdout.replace(/\s+/g, " "),
    get json() {
      return JSON.parse(output.stdout);
    },
  };
}

/** Starts history-lab as a process of its own. A string is split at its spaces. */
export function cli(args: string | string[], options?: Launch) {
  return launch(
    process.execPath,
    [inject("program"), ...(Array.isArray(args) ? args : args.split(" "))],
    options,
  );
}

/** One field of every turn of one entry under "runs". */
export function column(run: { turns: Record<string, unknown>[] }, field: string) {
  return run.turns.map((turn) => turn[field]);
}
