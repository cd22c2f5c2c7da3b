import { DEFAULTS } from "../core/defaults.ts";
import { ModelError } from "../core/errors.ts";
import type { Ui } from "../core/ui.ts";
import { AdaptingModel } from "./adapt.ts";
import { parseAddress } from "./address.ts";
import type { Address } from "./address.ts";
import type { Connection, ConnectOptions } from "./connection.ts";
import { NothingListens } from "./failures.ts";
import { findModel, isHosted } from "./ollama-models.ts";
import { ollamaClient } from "./ollama.ts";

const INSTALL = "install Ollama from https://ollama.com/download";
const KEY_ADVICE = "Ask its owner for access. For Ollama Cloud, use --provider ollama-cloud";

/**
 * Finds or starts Ollama, and finds or gets the model. When the user named nothing and one of the
 * two cannot be had, it returns the step that would get a real model.
 */
export async function connectOllama(options: ConnectOptions, ui: Ui): Promise<Connection | string> {
  const host = options.host ?? (options.env.OLLAMA_HOST?.trim() || undefined);
  const mayFallBack = !options.provider && !host && !options.model;

  const giveUp = (error: unknown, step: string): string => {
    if (!mayFallBack || !(error instanceof ModelError)) throw error;
    ui.notice(`Ollama cannot be used: ${error.message}.`);
    return step;
  };

  const connectTo = async (address: Address): Promise<Connection | string> => {
    const client = ollamaClient({ address, keyAdvice: KEY_ADVICE }, options, ui);
    let version: string | undefined;
    try {
      version = await client.attempt(async () => (await client.api.version()).version);
    } catch (error) {
      if (error instanceof NothingListens) throw error;
      return giveUp(error, "name an Ollama server with --host");
    }
    const found = await findModel(client, options, ui, mayFallBack);
    if (!found) return `run: ollama pull ${DEFAULTS.model}`;
    const server = {
      provider: "ollama",
      model: found.name,
      url: address.url,
      version: typeof version === "string" ? version : null,
      digest: found.digest || null,
      ...client.capabilities,
    };
    const { chat } = new AdaptingModel(client, found.name, options, ui);
    return { server, chat, mayBill: isHosted(found) };
  };

  if (host) return connectTo(parseAddress(host, options.host ? "--host" : "OLLAMA_HOST"));
  const usual = parseAddress("127.0.0.1", "the default");
  try {
    return await connectTo(usual);
  } catch (error) {
    if (!(error instanceof NothingListens)) throw error;
  }

  const started = await options
    .startOllama?.(options)
    .catch((error) => giveUp(error, "run: ollama serve"));
  if (typeof started === "string") return started;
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
