import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import getPort from "get-port";
import type { Program } from "./programs.ts";

export const LOOPBACK = "127.0.0.1";
const START_TIMEOUT_MS = 120_000;

/** A wanted port is tried first, or whatever already listens there would pass for our server. */
export async function freePort(wanted?: number): Promise<number> {
  if (wanted === undefined) return getPort({ host: LOOPBACK });
  // get-port holds back a port that it has just given out, which would forbid a restart.
  const trial = createServer().listen(wanted, LOOPBACK);
  await once(trial, "listening").catch((error: NodeJS.ErrnoException) => {
    throw new Error(`Port ${wanted} cannot be used (${error.code}). Name another, or none.`);
  });
  await once(trial.close(), "close");
  return wanted;
}

export async function waitUntilReady(server: Program, url: string): Promise<void> {
  let failure: string | undefined;
  void server.ended.then(({ report }) => (failure = report));
  const deadline = Date.now() + START_TIMEOUT_MS;
  while (!failure && Date.now() < deadline) {
    const response = await fetch(url, { signal: AbortSignal.timeout(2000) }).catch(() => undefined);
    await response?.body?.cancel();
    if (response?.ok) return;
    await sleep(100);
  }
  const message = failure ?? `${url} did not answer within ${START_TIMEOUT_MS / 1000} s.`;
  await server.stop();
  throw new Error(message);
}
