import type { Message } from "../core/message.ts";
import type { Reply } from "../core/reply.ts";
import type { Provider, Server, Settings } from "../core/run/format.ts";
import type { Address } from "./address.ts";

export interface ChatRequest {
  messages: Message[];
  /** The most tokens that the answer may have, reasoning apart. null only has the prompt counted. */
  maxTokens: number | null;
  /** Receives the reply piece by piece, with any reasoning that the server left in it. */
  onText?(text: string): void;
}

/** One request in, one reply out, and nothing remembered. A failure is a ModelError. */
export interface ChatModel {
  server: Server;
  chat(request: ChatRequest): Promise<Reply>;
  /** Only a model whose tokenizer is at hand has this. Any other's sizes take requests to measure. */
  size?(message: Message): number;
}

/** The part of `fetch` that the providers use. A browser's own would do. */
export interface Fetch {
  (url: string, init: RequestInit): Promise<Response>;
  /** The proxy that requests to `url` go through, so that an error can name it. */
  proxyFor?(url: string): Address | undefined;
}

export interface ConnectOptions extends Pick<Settings, "numCtx" | "temperature"> {
  /** These three are undefined unless the user named them. */
  provider?: Provider;
  host?: string;
  model?: string;
  /** It gives up with a `TimeoutError` when a server is silent for `timeoutSeconds`. */
  fetch: Fetch;
  timeoutSeconds: number;
  /** How many requests a server that we start must take at once. */
  slots: number;
  env: Record<string, string | undefined>;
  /** Aborting this closes every connection. */
  signal: AbortSignal;
}

/** How setting up talks to the person. The questions are there only on a terminal. */
export interface Ui {
  notice(text: string): void;
  progress(text: string): void;
  choose?(question: string, choices: { name: string; value: string }[]): Promise<string>;
  askSecret?(question: string): Promise<string>;
}

export interface Connection extends ChatModel {
  /** Whether each request may cost money. */
  mayBill?: boolean;
  /** Set when `scripted` stood in unasked: the one step that gets a real model. */
  fallbackHint?: string;
  /** Set when the server was started for this command. */
  stop?(): Promise<void>;
}
