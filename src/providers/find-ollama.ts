// Finds an Ollama to talk to: the one that the user named, or the one at the usual address, or else
// the one that is installed here, which it starts.
import { parseAddress } from "./address.ts";
import type { Address } from "./address.ts";
import type { ConnectOptions, StartedServer } from "./connection.ts";
import { NothingListens } from "./failures.ts";
import { ollamaClient } from "./ollama.ts";
import type { OllamaClient } from "./ollama.ts";

export const USUAL_ADDRESS: Address = parseAddress("127.0.0.1", "the default");
const KEY_ADVICE = "Ask its owner for access. For Ollama Cloud, use --provider ollama-cloud";

export interface FoundOllama {
  client: OllamaClient;
  version: string | null;
  /** Set when it had to be started. The caller stops it. */
  started?: StartedServer;
}

export function namedHost({ host, env }: ConnectOptions): string | undefined {
  return host ?? (env.OLLAMA_HOST?.trim() || undefined);
}

/** Gives undefined if no server was named, none is running and none is installed. */
export async function findOllama(options: ConnectOptions): Promise<FoundOllama | undefined> {
  const reach = async (address: Address): Promise<FoundOllama> => {
    const client = ollamaClient({ address, keyAdvice: KEY_ADVICE }, options);
    const version = await client.attempt(client.version);
    return { client, version: typeof version === "string" ? version : null };
  };

  const host = namedHost(options);
  if (host) return reach(parseAddress(host, options.host ? "--host" : "OLLAMA_HOST"));
  try {
    return await reach(USUAL_ADDRESS);
  } catch (error) {
    if (!(error instanceof NothingListens)) throw error;
  }

  const started = await options.startOllama?.(options);
  if (!started) return undefined;
  try {
    return { ...(await reach(parseAddress(started.host, "the server that was started"))), started };
  } catch (error) {
    await started.stop();
    throw error;
  }
}
