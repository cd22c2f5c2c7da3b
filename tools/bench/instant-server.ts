import { once } from "node:events";
import { createServer } from "node:http";
import type { RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import type { Message } from "../../src/core/message.ts";

export async function serve(handle: RequestListener): Promise<string> {
  const server = createServer(handle).listen(0, "127.0.0.1").unref();
  await once(server, "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

const tokensIn = (content: string): number => Math.ceil(content.length / 4);

/** Answers as Ollama would, but at once. Each question gets a reply of its own, which must be sized. */
export function instantServer(): Promise<string> {
  return serve(async (request, response) => {
    response.setHeader("content-type", "application/json");
    if (request.url !== "/api/chat") {
      return response.end(
        JSON.stringify({ version: "0.24.0", models: [{ name: "instant", digest: "1" }] }),
      );
    }
    const { messages } = (await json(request)) as { messages: Message[] };
    const reply = `You asked: ${messages.at(-1)?.content} That depends.`;
    const answer = {
      model: "instant",
      created_at: new Date().toISOString(),
      message: { role: "assistant", content: reply },
      done: true,
      done_reason: "stop",
      total_duration: 1_234_567_890,
      load_duration: 123_456_789,
      prompt_eval_count: messages.reduce((sum, { content }) => sum + 5 + tokensIn(content), 5),
      prompt_eval_duration: 123_456_789,
      // A model also counts the token with which it ends its reply.
      eval_count: tokensIn(reply) + 1,
      eval_duration: 1_234_567_890,
    };
    response.end(`${JSON.stringify(answer)}\n`);
  });
}
