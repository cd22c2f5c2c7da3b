// What every provider's client shares: its credentials, its retries and its error messages.
import delay from "delay";
import pRetry from "p-retry";
import type { ModelError } from "../core/errors.ts";
import { figure, redacted } from "../core/words.ts";
import { basicToken } from "./address.ts";
import type { ConnectOptions } from "./connection.ts";
import { explainInPlaceOfStream, explainResponse } from "./error-answers.ts";
import { explainError } from "./failures.ts";
import type { Peer } from "./peer.ts";

const RETRIES = 3;
const LONGEST_WAIT_MS = 120_000;
const EVENT_STREAMS = /\/(completions|messages)$/;

/** An SDK also adds headers that it finds in the environment, which were meant for its maker. */
const SDK_HEADERS = ["accept", "content-type", "user-agent", "anthropic-version"];

/**
 * Turns off what an SDK would do on its own. Given a key, it looks for no other credentials; this
 * one is never sent, because `fetch` below sets the real one.
 */
export const SDK_OPTIONS = {
  apiKey: "unused",
  maxRetries: 0,
  timeout: 2 ** 31 - 1,
  logLevel: "off",
} as const;

export interface Endpoint extends Pick<Peer, "address" | "keyAdvice" | "modelAdvice"> {
  key?: string;
  /** Whether this is the service's own host, and not a server that imitates it. */
  isMaker?: boolean;
  /** A header that carries the key as well as the bearer token does. */
  keyHeader?: string;
}

export interface Http {
  fetch: typeof fetch;
  /** Makes a whole request, and makes it again after a failure that may pass. */
  attempt<Value>(ask: () => Promise<Value>): Promise<Value>;
}

export function openHttp(endpoint: Endpoint, protocol: string, options: ConnectOptions): Http {
  const { fetch, timeoutSeconds, signal, ui } = options;
  const { address, key, keyHeader } = endpoint;
  const proxy = fetch.proxyFor?.(address.url);
  const basic = basicToken(address);
  const secrets = [
    key,
    basic,
    proxy && basicToken(proxy),
    address.login?.password,
    proxy?.login?.password,
  ].filter((secret) => !!secret) as string[];
  const peer: Peer = {
    ...endpoint,
    proxy,
    protocol,
    timeoutSeconds,
    redact: (text) => redacted(text, secrets),
  };
  const credentials = {
    ...(key && { authorization: `Bearer ${key}` }),
    ...(key && keyHeader && { [keyHeader]: key }),
    ...(basic && { authorization: `Basic ${basic}` }),
  };

  async function send(url: string, init: RequestInit = {}): Promise<Response> {
    const offered = pairsOf(init.headers).filter(([name]) => SDK_HEADERS.includes(name));
    const response = await fetch(url, {
      method: init.method,
      headers: { ...Object.fromEntries(offered), ...credentials },
      body: init.body,
      // A redirect could carry the key to another server.
      redirect: "manual",
      signal: init.signal ? AbortSignal.any([signal, init.signal]) : signal,
    });
    const contentType = response.headers.get("content-type") ?? "";
    if (response.status !== 200 || contentType.includes("html")) {
      throw explainResponse(response, await response.text(), peer);
    }
    const wantsEvents = EVENT_STREAMS.test(url) && !String(init.body).includes('"stream":false');
    if (!contentType.includes("json") || !wantsEvents) return response;
    // Some gateways send an error with status 200, which the SDKs take for a stream of no events.
    const body = await response.text();
    if (/^\s*[[{]/.test(body)) throw explainInPlaceOfStream(body, peer);
    return new Response(body);
  }

  return {
    fetch: (url, init) =>
      send(String(url), init).catch((cause: unknown) => {
        // The SDKs throw away an error if it, or its own cause, has the word "timeout" in it.
        throw new Error("no answer", { cause: new Error("no answer", { cause }) });
      }),

    attempt: (ask) =>
      pRetry(
        () =>
          ask().catch((error: unknown) => {
            signal.throwIfAborted();
            throw explainError(error, peer);
          }),
        {
          retries: RETRIES,
          minTimeout: 0,
          async shouldRetry({ error, attemptNumber }) {
            const { retryAfterMs, message } = error as ModelError;
            if (retryAfterMs === undefined || retryAfterMs > LONGEST_WAIT_MS) return false;
            const waitMs = Math.max(retryAfterMs, 250 * 2 ** attemptNumber);
            // The advice, which is the last sentence, can wait until the retries have failed.
            const problem = message.replace(/\. [A-Z][^.()]+$/, "");
            ui.notice(`Retrying in ${figure(waitMs / 1000)} s: ${problem}.`);
            // Each wait has a signal of its own, because Node warns of a leak at ten listeners.
            await delay(waitMs, { signal: AbortSignal.any([signal]) });
            return true;
          },
        },
      ),
  };
}

/** `new Headers` would do this too, but makes Node load all of its own fetch, with a server or not. */
function pairsOf(headers: RequestInit["headers"] = {}): [string, string][] {
  const pairs = Symbol.iterator in headers ? [...headers] : Object.entries(headers);
  return pairs.map(([name, value]) => [name!.toLowerCase(), String(value)]);
}
