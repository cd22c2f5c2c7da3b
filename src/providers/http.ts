import { setTimeout as sleep } from "node:timers/promises";
import pRetry from "p-retry";
import { Agent, fetch as undiciFetch } from "undici";
import type { ModelError } from "../errors.ts";
import { figure } from "../words.ts";
import { explainError, explainResponse } from "./failures.ts";
import type { Peer } from "./failures.ts";
import type { ConnectOptions, Ui } from "./model.ts";

export const RETRIES = 3;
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
  attempt<Value>(request: () => Promise<Value>): Promise<Value>;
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

  // Node's own fetch gives up on headers after 300 s, whatever --timeout says.
  const silenceMs = timeoutSeconds * 1000;
  const dispatcher = new Agent({ headersTimeout: silenceMs, bodyTimeout: silenceMs });
  signal.addEventListener("abort", () => void dispatcher.destroy(), { once: true });

  async function send(url: string, init?: RequestInit): Promise<Response> {
    const offered = [...new Headers(init?.headers)];
    const headers = new Headers(offered.filter(([name]) => SDK_HEADERS.includes(name)));
    if (key) headers.set("authorization", `Bearer ${key}`);
    if (key && keyHeader) headers.set(keyHeader, key);
    if (basic) headers.set("authorization", `Basic ${basic}`);
    const response = (await undiciFetch(url, {
      method: init?.method,
      body: init?.body as string | undefined,
      headers: [...headers],
      dispatcher,
      // Following a redirect could carry a key to another host.
      redirect: "manual",
    })) as unknown as Response;
    if (response.ok && !response.headers.get("content-type")?.includes("html")) return response;
    throw explainResponse(response, await response.text(), peer);
  }

  return {
    fetch: (url, init) =>
      send(String(url), init).catch((cause: unknown) => {
        // The SDKs throw away an error if it, or its own cause, has the word "timeout" in it.
        throw new Error("no answer", { cause: new Error("no answer", { cause }) });
      }),

    attempt: (request) =>
      pRetry(
        () =>
          request().catch((error: unknown) => {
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
