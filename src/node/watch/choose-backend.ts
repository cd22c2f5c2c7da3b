// Finds who will answer a watched program, as a run finds its model.
import { settingsOf } from "../../core/defaults.ts";
import { UsageError } from "../../core/errors.ts";
import type { Context } from "../../core/ui.ts";
import { parseAddress } from "../../providers/address.ts";
import { routeTo, SERVICES } from "../../providers/services.ts";
import { nodeFetch } from "../fetch.ts";
import { connectFor } from "../open.ts";
import type { CheckedOptions } from "../options.ts";
import type { Backend } from "./backend.ts";
import { passThrough } from "./pass-through.ts";

export interface ChosenBackend extends Backend, AsyncDisposable {
  /** If `scripted` is standing in because no model was found, this says how to get one. */
  fallbackHint?: string;
}

/** How long a reply may take is for the program to decide. */
const A_DAY_IN_SECONDS = 86_400;

export async function chooseBackend(
  options: CheckedOptions,
  context: Context,
): Promise<ChosenBackend> {
  const { provider = "ollama", host, model = "" } = options;
  const { signal } = context;
  const fetch = nodeFetch(process.env, A_DAY_IN_SECONDS, signal);
  const service = SERVICES.get(provider);
  const named = host ?? (provider === "ollama" ? process.env.OLLAMA_HOST?.trim() : undefined);
  if (named && parseAddress(named, host ? "--host" : "OLLAMA_HOST").login) {
    throw new UsageError(
      "watch adds no password to a request. Leave it out of the address, and have the program send it.",
    );
  }
  // The program brings its own model and key, so a service needs only to be named.
  if (service) {
    const { address, isMaker } = routeTo(service, { host, env: process.env });
    const server = { provider, model, url: address.url, version: null, digest: null };
    const upstream = {
      server,
      fetch,
      signal,
      holdsV1: service.v1 === "needed",
      mayBill: !!isMaker,
    };
    return { ...passThrough(upstream), [Symbol.asyncDispose]: async () => {} };
  }
  const found = await connectFor({ options, settings: settingsOf(options) }, 1, context);
  const { server, mayBill = false, fallbackHint } = found;
  const { url } = server;
  const backend = url
    ? passThrough({ server: { ...server, url }, fetch, signal, holdsV1: false, mayBill })
    : (await import("./scripted-backend.ts")).scriptedBackend();
  return { ...backend, fallbackHint, [Symbol.asyncDispose]: found[Symbol.asyncDispose] };
}
