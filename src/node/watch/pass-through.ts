// With a model, `watch` passes each request on as it came, and each piece of the answer back as it
// comes. It keeps a copy of the answer, and reads that afterwards.
import { messageOf, ModelError } from "../../core/errors.ts";
import type { ChatModel } from "../../core/model.ts";
import type { Reply } from "../../core/reply.ts";
import type { Fetch } from "../../providers/connection.ts";
import { readAnswer } from "../../providers/served/answer.ts";
import { CHAT_PATHS } from "../../providers/served/request.ts";
import type { ProgramRequest } from "../../providers/served/request.ts";
import { serverFor } from "./backend.ts";
import type { Arrival, Backend } from "./backend.ts";

interface Upstream {
  server: Backend["server"] & { url: string };
  fetch: Fetch;
  /** Whether the address already ends in /v1 or its equivalent, as OPENAI_BASE_URL does. */
  holdsV1: boolean;
  mayBill: boolean;
  signal: AbortSignal;
}

/**
 * These headers are not passed on. They describe one connection, or an encoding that our fetch has
 * undone.
 */
const OWN_HEADERS =
  /^(host|connection|keep-alive|proxy-.*|te|trailer|transfer-encoding|upgrade|expect|content-(length|encoding))$/;

export function passThrough({ server, fetch, holdsV1, mayBill, signal }: Upstream): Backend {
  async function forward(arrival: Arrival): Promise<Response> {
    const { method, path, bytes } = arrival;
    const url = server.url + (holdsV1 ? path.replace(/^\/v1/, "") : path);
    const headers = endToEnd(Object.entries(arrival.headers));
    try {
      const answer = await fetch(url, { method, headers, body: bytes, signal: arrival.signal });
      return new Response(answer.body, {
        status: answer.status,
        headers: endToEnd(answer.headers),
      });
    } catch (error) {
      if (signal.aborted) throw new ModelError("unavailable", "that was interrupted");
      if (arrival.signal.aborted) throw new ModelError("broken", "the program hung up");
      const cause = Object(error).code ?? messageOf(error);
      throw new ModelError("unavailable", `${server.url} did not answer (${cause})`);
    }
  }

  /**
   * A probe is sent with the program's own settings, which can change the prompt, and without its
   * key.
   */
  const counterLike = (like: ProgramRequest): ChatModel => ({
    server: serverFor({ server }, like),
    async chat({ messages }) {
      const { model, think, reasoning_effort, chat_template_kwargs, options } = like.body;
      const limit =
        like.dialect === "ollama"
          ? { options: { ...Object(options), num_predict: 1 } }
          : { max_tokens: 1 };
      const body = { model, think, reasoning_effort, chat_template_kwargs, ...limit };
      const response = await forward({
        method: "POST",
        path: CHAT_PATHS[like.dialect],
        headers: { "content-type": "application/json" },
        bytes: new TextEncoder().encode(JSON.stringify({ ...body, messages, stream: false })),
        signal,
      });
      const text = await response.text();
      if (![200, 400, 500].includes(response.status)) {
        throw new ModelError("unavailable", `the server answered ${response.status} to a probe`);
      }
      return { ...readAnswer(like, response.status, text), text: null };
    },
  });

  return {
    server,
    about: forward,
    counterLike: (like) =>
      mayBill || /[:-]cloud$/i.test(like.body.model) ? undefined : counterLike(like),
    async chat(arrival, request) {
      const startedAt = performance.now();
      const answer = await forward(arrival);
      const { stream, copy } = withCopy(answer.body ?? new Blob().stream(), arrival);
      const read = (text: string): Reply => ({
        ...readAnswer(request, answer.status, text),
        durationMs: Math.round(performance.now() - startedAt),
      });
      return { response: new Response(answer.body && stream, answer), reply: copy.then(read) };
    },
  };
}

function endToEnd(headers: Iterable<[string, string]>): Record<string, string> {
  return Object.fromEntries([...headers].filter(([name]) => !OWN_HEADERS.test(name)));
}

/** The copy is whatever had passed when the stream ended, broke or was cancelled. */
function withCopy(
  source: ReadableStream<Uint8Array>,
  { hangUp }: Arrival,
): {
  stream: ReadableStream<Uint8Array>;
  copy: Promise<string>;
} {
  const chunks: Uint8Array[] = [];
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, passed) {
      chunks.push(chunk);
      passed.enqueue(chunk);
    },
  });
  const passing = source.pipeTo(writable, { preventAbort: true }).catch(hangUp);
  return { stream: readable, copy: passing.then(() => Buffer.concat(chunks).toString()) };
}
