import { setTimeout as sleep } from "node:timers/promises";
import pRetry from "p-retry";
import { Agent, fetch as undiciFetch } from "undici";
import type { ModelError } from "../errors.ts";
import type { Address } from "./address.ts";
import { explainError, explainResponse } from "./failures.ts";
import type { Peer } from "./failures.ts";
import type { ConnectOptions, Ui } from "./model.ts";

export const RETRIES = 3;
const LONGEST_WAIT_MS = 120_000;

export interface Endpoint {
  address: Address;
  protocol: string;
  key?: string;
  keyAdvice?: string;
}

/** The timeout, retries and error messages that every provider's client shares. */
export interface Http {
  fetch: typeof fetch;
  /** Makes a whole request, and makes it again after a 429, a 503 or a dropped connection. */
  attempt<Value>(request: () => Promise<Value>): Promise<Value>;
}

export function openHttp(endpoint: Endpoint, options: ConnectOptions, ui: Ui): Http {
  const { timeoutSeconds, signal } = options;
  const { login } = endpoint.address;
  const basic = login && Buffer.from(`${login.user}:${login.password}`).toString("base64");
  const secrets = [endpoint.key, basic, login?.password].filter((secret) => !!secret) as string[];
  const peer: Peer = {
    ...endpoint,
    timeoutSeconds,
    redact: (text) => secrets.reduce((rest, secret) => rest.replaceAll(secret, "***"), text),
  };

  // Node's own fetch gives up on headers after 300 s, whatever --timeout says.
  const silenceMs = timeoutSeconds * 1000;
  const dispatcher = new Agent({ headersTimeout: silenceMs, bodyTimeout: silenceMs });
  signal.addEventListener("abort", () => void dispatcher.destroy(), { once: true });

  return {
    async fetch(url, init) {
      const headers = new Headers(init?.headers);
      if (basic) headers.set("authorization", `Basic ${basic}`);
      const response = (await undiciFetch(String(url), {
        method: init?.method,
        body: init?.body as string | undefined,
        headers: [...headers],
        dispatcher,
        // Following a redirect could carry a key to another host.
        redirect: "manual",
      })) as unknown as Response;
      if (response.ok && !response.headers.get("content-type")?.includes("html")) return response;
      throw explainResponse(response, await response.text(), peer);
    },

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
              `Retrying in ${waitMs / 1000} s: ${message.replace(". Try again later", "")}.`,
            );
            return sleep(waitMs, true, { signal });
          },
        },
      ),
  };
}
