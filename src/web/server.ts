// Requests to the server of `ui`. A page that was opened as a file never makes any.
import type { Happening } from "../report/html/served.ts";

const GONE = "The server has gone away. The finished turns are saved. Start ui again to carry on.";

export async function ask<Answer>(path: string): Promise<Answer> {
  return (await request(path)).json();
}

/** Sends an order, and gives what happens in the batches in which it arrives. */
export async function* happenings(
  path: string,
  order: object,
  signal: AbortSignal,
): AsyncGenerator<Happening[]> {
  const headers = { "content-type": "application/json" };
  const { body } = await request(path, {
    method: "POST",
    headers,
    body: JSON.stringify(order),
    signal,
  });
  const reader = body!.pipeThrough(new TextDecoderStream()).getReader();
  for (let unread = ""; ;) {
    const { value } = await reader.read().catch(() => ({ value: undefined }));
    if (value === undefined) throw new Error(GONE);
    const lines = (unread + value).split("\n");
    unread = lines.pop()!;
    const batch: Happening[] = lines.map((line) => JSON.parse(line));
    yield batch;
    if (batch.at(-1)?.type === "ended") return;
  }
}

async function request(path: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(path, init).catch(() => undefined);
  if (!response?.ok) throw new Error(response ? await response.text() : GONE);
  return response;
}
