import { ModelError } from "../errors.ts";
import { parseAddress } from "./address.ts";
import type { Address } from "./address.ts";
import { NothingListens } from "./failures.ts";
import type { Connection, ConnectOptions, Ui } from "./model.ts";
import { DEFAULT_MODEL, findModel } from "./ollama-models.ts";
import { ollamaClient, ollamaModel } from "./ollama.ts";

const INSTALL = "install Ollama from https://ollama.com/download";

/**
 * Finds or starts Ollama, and finds or gets the model. When the user named nothing and one of the
 * two cannot be had, it returns the step that would get a real model.
 */
export async function connectOllama(options: ConnectOptions, ui: Ui): Promise<Connection | string> {
  const host = options.host ?? (options.env.OLLAMA_HOST?.trim() || undefined);
  const mayFallBack = !options.provider && !host && !options.model;

  const connectTo = async (address: Address): Promise<Connection | string> => {
    const client = ollamaClient({ address }, options, ui);
    const { version } = await client.attempt(() => client.api.version());
    const found = await findModel(client, options, ui, mayFallBack);
    if (!found) return `run: ollama pull ${DEFAULT_MODEL}`;
    const server = {
      provider: "ollama" as const,
      model: found.name,
      url: address.url,
      version: version ?? null,
      digest: found.digest || null,
    };
    return ollamaModel(client, server, options);
  };

  if (host) return connectTo(parseAddress(host, options.host ? "--host" : "OLLAMA_HOST"));
  const usual = parseAddress("127.0.0.1", "the default");
  try {
    return await connectTo(usual);
  } catch (error) {
    if (!(error instanceof NothingListens)) throw error;
  }

  const { startServer } = await import("./ollama-server.ts");
  const started = await startServer(options);
  if (!started) {
    if (mayFallBack) return INSTALL;
    const problem = `nothing answers at ${usual.url} (the default), and ollama is not on PATH`;
    throw new ModelError("unavailable", `${problem}. Name a server with --host, or ${INSTALL}`);
  }
  ui.notice("Started Ollama for this command.");
  let connection: Connection | string | undefined;
  try {
    connection = await connectTo(parseAddress(started.host, "the server that was started"));
    return typeof connection === "string" ? connection : { ...connection, stop: started.stop };
  } finally {
    if (typeof connection !== "object") await started.stop();
  }
}
