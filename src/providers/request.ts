// Plain node:http, not fetch: fetch gives up on headers after 300 s whatever --timeout says, and
// with thousands of small requests it doubles both the time and the memory of a run.
import http from "node:http";
import type { IncomingMessage } from "node:http";

export interface Request {
  method: string;
  headers: Record<string, string>;
  body?: string;
}

export const SILENT = "SERVER_SILENT";

/** Resolves once the headers arrive. It never follows a redirect, which could carry a key away. */
export async function request(
  url: string,
  { method, headers, body }: Request,
  silenceMs: number,
  signal: AbortSignal,
): Promise<IncomingMessage> {
  const client = url.startsWith("https:") ? await import("node:https") : http;
  return new Promise((resolve, reject) => {
    let response: IncomingMessage | undefined;
    const outgoing = client.request(url, { method, headers, signal, timeout: silenceMs });
    outgoing.on("response", (incoming) => resolve((response = incoming)));
    outgoing.on("error", reject);
    outgoing.on("timeout", () => {
      (response ?? outgoing).destroy(Object.assign(new Error("silence"), { code: SILENT }));
    });
    outgoing.end(body);
  });
}
