// The options for connecting to a model, and the connection that a provider gives back.
import type { ChatModel } from "../core/model.ts";
import type { Settings } from "../core/run/format.ts";
import type { Context } from "../core/ui.ts";
import type { Address } from "./address.ts";
import type { PromptCounter } from "./counting-model.ts";

/** The part of `fetch` that the providers use. A browser's own would do. */
export interface Fetch {
  (url: string, init: RequestInit): Promise<Response>;
  /** The proxy that requests to `url` go through, so that an error can name it. */
  proxyFor?(url: string): Address | undefined;
}

/** Aborting its `signal` closes every connection. */
export interface ConnectOptions extends Context, Pick<Settings, "numCtx" | "temperature"> {
  /** These three are undefined unless the user named them. */
  provider?: string;
  host?: string;
  model?: string;
  /** It gives up with a `TimeoutError` when a server is silent for `timeoutSeconds`. */
  fetch: Fetch;
  timeoutSeconds: number;
  /** Starts the Ollama that is installed here, if there is one. A browser cannot. */
  startOllama?(options: ConnectOptions): Promise<StartedServer | undefined>;
  /** What counts if no model runs. Without this it is Llama 3's tokenizer. */
  loadCounter?(): Promise<PromptCounter>;
  /** If no model runs, a prompt of any length is counted, and `numCtx` is ignored. */
  countsAnyLength?: boolean;
  /** How many requests a server that we start must take at once. */
  slots: number;
  env: Record<string, string | undefined>;
}

export interface StartedServer {
  host: string;
  stop(): Promise<void>;
}

export interface Connection extends ChatModel {
  /** Whether each request may cost money. */
  mayBill?: boolean;
  /** Set when `scripted` stood in unasked: the one step that gets a real model. */
  fallbackHint?: string;
  /** Set when the server was started for this command. */
  stop?(): Promise<void>;
}
