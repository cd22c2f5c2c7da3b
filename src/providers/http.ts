import { setMaxListeners } from "node:events";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import pRetry from "p-retry";
import type { ModelError } from "../errors.ts";
import { figure } from "../words.ts";
import { explainError, explainResponse } from "./failures.ts";
import type { Peer } from "./failures.ts";
import type { ConnectOptions, Ui } from "./model.ts";
import { request } from "./request.ts";

const RETRIES = 3;
const LONGEST_WAIT_MS = 120_000;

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

/** The timeout, retries and error messages that every provider's client shares. */
export interface Http {
  fetch: typeof fetch;
  /** Makes a whole request, and makes it again after a 429, a 503 or a dropped connection. */
  attempt<Value>(ask: () => Promise<Value>): Promise<Value>;
}

export function openHttp(
  endpoint: Endpoint,
  protocol: string,
  options: ConnectOptions,
  ui: Ui,
): Http {
  const { timeoutSeconds, signal } = options;
  const { key, keyHeader } = endpoint;
  const { login } = endpoint.address;
  const basic = login && Buffer.from(`${login.user}:${login.password}`).toString("base64");
  const secrets = [key, basic, login?.password].filter((secret) => !!secret) as string[];
  const peer: Peer = {
    ...endpoint,
    protocol,
    timeoutSeconds,
    redact: (text) => secrets.reduce((rest, secret) => rest.replaceAll(secret, "***"), text),
  };

  // Each request under way listens for Ctrl-C.
  setMaxListeners(0, signal);
  const credentials = {
    ...(key && { authorization: `Bearer ${key}` }),
    ...(key && keyHeader && { [keyHeader]: key }),
    ...(basic && { authorization: `Basic ${basic}` }),
  };

  async function send(url: string, init?: RequestInit): Promise<Response> {
    const offered = [...new Headers(init?.headers)].filter(([name]) => SDK_HEADERS.includes(name));
    const headers = { ...Object.fromEntries(offered), ...credentials };
    const outgoing = { method: init?.method ?? "GET", headers, body: init?.body as string };
    const incoming = await request(url, outgoing, timeoutSeconds * 1000, signal);
    const hangUp = (): void => void incoming.destroy();
    init?.signal?.addEventListener("abort", hangUp);
    incoming.on("close", () => init?.signal?.removeEventListener("abort", hangUp));
    const contentType = incoming.headers["content-type"] ?? "";
    if (incoming.statusCode !== 200 || contentType.includes("html")) {
      throw explainResponse(incoming, await text(incoming), peer);
    }
    return new Response(Readable.toWeb(incoming) as ReadableStream, {
      headers: { "content-type": contentType },
    });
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
            ui.notice(
              `Retrying in ${figure(waitMs / 1000)} s: ${message.replace(/\. Try again [^.]+$/, "")}.`,
            );
            return sleep(waitMs, true, { signal });
          },
        },
      ),
  };
}
