import { spawn } from "node:child_process";
import { accessSync, constants } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { stripVTControlCharacters } from "node:util";

export interface Program {
  /** Resolves when the program has ended, however it ended. */
  ended: Promise<{ ok: boolean; report: string }>;
  stop(): Promise<void>;
}

const running = new Set<Program>();
process.on("exit", () => void stopPrograms());

export async function stopPrograms(): Promise<void> {
  await Promise.all([...running].map((program) => program.stop()));
}

export function launch(binary: string, args: string[], env: NodeJS.ProcessEnv): Program {
  const child = spawn(binary, args, { env, stdio: ["ignore", "pipe", "pipe"] });
  let output = "";
  const remember = (chunk: Buffer | string): string => (output = (output + chunk).slice(-4000));
  child.stdout.on("data", remember);
  child.stderr.on("data", remember);

  const ended: Program["ended"] = new Promise((resolve) => {
    const end = (ok: boolean, how: string): void => {
      running.delete(program);
      const lastLines = stripVTControlCharacters(output).trim().split("\n").slice(-5).join("\n");
      resolve({ ok, report: `${basename(binary)} ${how}.\n${lastLines}`.trim() });
    };
    child.on("error", (error) => end(false, `could not be run: ${error.message}`));
    child.on("exit", (code, signal) => end(code === 0, `ended with ${signal ?? `code ${code}`}`));
  });

  const program: Program = {
    ended,
    async stop() {
      // Ollama stops its model runners on SIGTERM. SIGKILL would leave them behind.
      child.kill("SIGTERM");
      const lastResort = setTimeout(() => child.kill("SIGKILL"), 10_000);
      await ended;
      clearTimeout(lastResort);
    },
  };
  running.add(program);
  return program;
}

export async function run(binary: string, args: string[], env: NodeJS.ProcessEnv): Promise<void> {
  const { ok, report } = await launch(binary, args, env).ended;
  if (!ok) throw new Error(report);
}

export function findProgram(
  name: string,
  dirs = (process.env.PATH ?? "").split(delimiter),
): string | undefined {
  const file = process.platform === "win32" ? `${name}.exe` : name;
  return dirs.map((dir) => join(dir, file)).find(isExecutable);
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
