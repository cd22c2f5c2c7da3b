// The server at the other end of a request, and the words in which an error names and quotes it.
import { ModelError } from "../core/errors.ts";
import { excerpt } from "../core/words.ts";
import type { Address } from "./address.ts";

export interface Peer {
  address: Address;
  /** The proxy that its requests go through. */
  proxy?: Address;
  /** What should be answering, with its article: "an Ollama", "an OpenAI-style". */
  protocol: string;
  timeoutSeconds: number;
  /** What to do when the server wants another key. */
  keyAdvice?: string;
  /** What to do when the server does not know the model. */
  modelAdvice?: string;
  /** Blanks out keys and passwords, which some servers echo in their errors. */
  redact(text: string): string;
}

export function proxyAdvice({ source }: Address): string {
  return `Check ${source}, or add the server to NO_PROXY`;
}

export function theProxy({ url, source }: Address): string {
  return `the proxy ${url} (from ${source})`;
}

export function where({ address, proxy }: Peer): string {
  return `${address.url} (from ${address.source})${proxy ? ` through ${theProxy(proxy)}` : ""}`;
}

/** A server's own words, made safe and short enough to print. */
export function quoted(text: string, peer: Peer): string {
  return excerpt(peer.redact(text), 300).replace(/\.$/, "");
}

export function proxyRefused(status: number, proxy: Address, { address }: Peer): ModelError {
  if (status === 407) {
    const problem = `${theProxy(proxy)} ${proxy.login ? "refused the" : "wants a"} login (HTTP 407)`;
    const advice = `Write ${proxy.source} as http://user:password@host:port`;
    return new ModelError("unavailable", `${problem}. ${advice}`);
  }
  const problem = `${theProxy(proxy)} did not connect to ${address.url} (HTTP ${status})`;
  const waitMs = isTemporary(status) ? 0 : undefined;
  return new ModelError("unavailable", `${problem}. ${proxyAdvice(proxy)}`, waitMs);
}

/** The statuses that OpenAI's and Anthropic's SDKs retry, less "not implemented". */
export function isTemporary(status: number): boolean {
  return [408, 409, 429].includes(status) || (status >= 500 && status < 600 && status !== 501);
}
