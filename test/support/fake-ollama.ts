// A server for faults that a real Ollama will not produce on demand.
import { once } from "node:events";
import { createServer } from "node:http";
import type { IncomingMessage, ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import type { Message } from "../../src/core/message.ts";

export interface ChatBody {
  model: string;
  messages: Message[];
  think?: boolean | string;
  options: Record<string, number>;
}

export interface Fault {
  /** Return fields to change in the answer, or "handled" after writing to `response` yourself. */
  chat?(
    body: ChatBody,
    response: ServerResponse,
    turn: number,
  ): object | "handled" | void | Promise<object | "handled" | void>;
  /** Return true after answering any request yourself. */
  any?(request: IncomingMessage, response: ServerResponse): boolean | void;
  models?: { name: string; digest: string; remote_host?: string }[];
  /** The answer to /api/show. */
  show?: object;
}

/** 3 tokens of template, and 4 for each message plus one a word. */
export function countWords(messages: Message[]) {
  return messages.reduce((sum, { content }) => sum + 4 + content.split(/\s+/).length, 3);
}

export function isProbe({ options }: ChatBody) {
  return options.num_predict === 1;
}

export async function listen(
  handle: (request: IncomingMessage, response: ServerResponse) => unknown,
) {
  const server = createServer(handle).listen(0, "127.0.0.1");
  await once(server, "listening");
  const stop = () => void server.close().closeAllConnections();
  onTestFinished(stop);
  const { port } = server.address() as AddressInfo;
  return { port, url: `http://127.0.0.1:${port}`, stop };
}

export async function fakeOllama(fault: Fault = {}) {
  const chats: ChatBody[] = [];
  const paths: string[] = [];
  const turns = () => chats.filter((body) => !isProbe(body));
  const server = await listen(async (request, response) => {
    paths.push(request.url!);
    if (fault.any?.(request, response)) return;
    const send = (value: object) => response.write(`${JSON.stringify(value)}\n`);
    response.setHeader("content-type", "application/json");
    if (request.url === "/api/version") send({ version: "0.0.1-fake" });
    else if (request.url === "/api/tags")
      send({ models: fault.models ?? [{ name: "llama3.2:1b", digest: "abc" }] });
    else if (request.url === "/api/show") send(fault.show ?? { capabilities: ["completion"] });
    else if (request.url === "/api/pull")
      send({ error: "pull model manifest: file does not exist" });
    else {
      const body: ChatBody = JSON.parse(await text(request));
      chats.push(body);
      const changes = await fault.chat?.(body, response, isProbe(body) ? 0 : turns().length);
      if (changes === "handled") return;
      const { content = `Reply to ${body.messages.length}.`, ...fields } = { ...changes } as {
        content?: string;
        done_reason?: string;
      };
      send({ message: { role: "assistant", content }, done: false });
      send({
        done: true,
        done_reason: "stop",
        prompt_eval_count: countWords(body.messages),
        eval_count: fields.done_reason === "length" ? body.options.num_predict : 3,
        ...fields,
      });
    }
    response.end();
  });
  return { ...server, chats, paths, turns };
}
