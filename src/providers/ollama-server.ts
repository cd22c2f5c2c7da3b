import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import getPort from "get-port";
import { ModelError } from "../errors.ts";
import { excerpt } from "../words.ts";
import type { ConnectOptions } from "./model.ts";

export interface StartedServer {
  host: string;
  stop(): Promise<void>;
}

/** Starts the `ollama` on PATH, on a port of its own. Returns undefined if there is none. */
export async function startServer({
  env,
  slots,
  signal,
}: ConnectOptions): Promise<StartedServer | undefined> {
  const host = `127.0.0.1:${await getPort({ host: "127.0.0.1" })}`;
  const child = spawn("ollama", ["serve"], {
    stdio: ["ignore", "ignore", "pipe"],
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
  let lastLog = "";
  child.stderr.on("data", (chunk) => (lastLog = String(chunk)));
  const exited = once(child, "exit");
  const kill = (): void => void child.kill();
  process.once("exit", kill);
  const stop = async (): Promise<void> => {
    process.off("exit", kill);
    kill();
    const lastResort = setTimeout(() => child.kill("SIGKILL"), 10_000);
    await exited;
    clearTimeout(lastResort);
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
  throw new ModelError(
    "unavailable",
    `"ollama serve" did not start (${excerpt(lastLog, 200)}). Run it yourself to see why`,
  );
}
