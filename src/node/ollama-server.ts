// Runs Ollama for someone who has it installed but not running. ollama-guard.ts sees that it stops.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import getPort from "get-port";
import { excerpt } from "../core/words.ts";
import type { ConnectOptions, StartedServer } from "../providers/connection.ts";
import { DidNotStart } from "../providers/failures.ts";
import { programText } from "./programs.ts";

/** Starts the `ollama` on PATH, on a port of its own. Returns undefined if there is none. */
export async function startServer(options: ConnectOptions): Promise<StartedServer | undefined> {
  const { env, fetch, slots, signal } = options;
  const guardProgram = await programText("ollama-guard");
  const host = `127.0.0.1:${await getPort({ host: "127.0.0.1" })}`;
  const child = spawn("ollama", ["serve"], {
    stdio: ["ignore", "ignore", "pipe"],
    // This gives it a process group of its own.
    detached: true,
    windowsHide: true,
    env: {
      ...env,
      OLLAMA_HOST: host,
      OLLAMA_NUM_PARALLEL: String(slots),
      // Left alone, it would contact ollama.com, and delete the user's half-finished downloads.
      OLLAMA_NO_CLOUD: "1",
      OLLAMA_NOPRUNE: "1",
    },
  });
  try {
    await once(child, "spawn");
  } catch {
    return undefined;
  }
  const guard = spawn(process.execPath, ["--eval", guardProgram, String(child.pid)], {
    stdio: ["pipe", "ignore", "ignore"],
    // Ctrl-\ and a closed terminal end our whole process group, which the guard must outlive.
    detached: true,
    windowsHide: true,
    env: { ...env, NODE_OPTIONS: "" },
  });
  let lastLog = "";
  child.stderr.on("data", (chunk) => (lastLog = String(chunk)));
  // Neither outlives the other, so a server that crashes leaves no runner behind.
  const ended = Promise.allSettled([
    once(child, "exit").finally(() => guard.stdin.destroy()),
    once(guard, "exit").finally(() => child.kill()),
  ]);
  const stop = async (): Promise<void> => {
    guard.stdin.destroy();
    await ended;
    child.stderr.destroy();
  };

  const deadline = AbortSignal.any([signal, AbortSignal.timeout(60_000)]);
  while (child.exitCode === null && child.signalCode === null && !deadline.aborted) {
    const answer = await fetch(`http://${host}/api/version`, { signal: deadline }).catch(() => {});
    if (answer?.ok) return { host, stop };
    await sleep(50);
  }
  await stop();
  signal.throwIfAborted();
  throw new DidNotStart(
    "unavailable",
    `"ollama serve" did not start (${excerpt(lastLog, 200)}). Run it yourself to see why`,
  );
}
