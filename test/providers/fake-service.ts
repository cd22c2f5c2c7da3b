// A server for faults, which speaks all three protocols and records what it is sent.
import { readFileSync } from "node:fs";
import type { IncomingHttpHeaders, ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { withSystem } from "../../src/core/message.ts";
import type { Message } from "../../src/core/message.ts";
import { countWords, listen } from "../support/fake-ollama.ts";
import { savedIn } from "../support/play.ts";

export const SERVICES = ["openai", "anthropic", "ollama-cloud"];

export interface Call {
  path: string;
  headers: IncomingHttpHeaders;
  body: { messages: Message[]; system?: string } & Record<string, unknown>;
  /** The pieces of a sound answer, in this request's protocol. The last one closes it. */
  pieces: string[];
  response: ServerResponse;
  refuse(status: number, message: string, headers?: Record<string, string>): void;
}

export const event = (data: Record<string, unknown>) =>
  `${data.type ? `event: ${data.type}\n` : ""}data: ${JSON.stringify(data)}\n\n`;

function answer(path: string, content: string, tokens: number) {
  if (path.endsWith("/chat/completions")) {
    const usage = { prompt_tokens: tokens, completion_tokens: 3 };
    return [
      event({ choices: [{ delta: { content } }] }),
      `${event({ choices: [{ delta: {}, finish_reason: "stop" }] })}${event({ choices: [], usage })}data: [DONE]\n\n`,
    ];
  }
  if (path.endsWith("/messages")) {
    const usage = { input_tokens: tokens, output_tokens: 3 };
    return [
      event({ type: "message_start", message: { usage: { input_tokens: 1 } } }) +
        event({ type: "content_block_delta", delta: { type: "text_delta", text: content } }),
      event({ type: "message_delta", delta: { stop_reason: "end_turn" }, usage }) +
        event({ type: "message_stop" }),
    ];
  }
  return [{ message: { content } }, { done: true, prompt_eval_count: tokens, eval_count: 3 }].map(
    (line) => `${JSON.stringify(line)}\n`,
  );
}

/** `fault` returns true when it has dealt with the request itself. No two replies are the same. */
export async function fakeService(fault?: (call: Call, number: number) => unknown) {
  const calls: Call[] = [];
  const server = await listen(async (request, response) => {
    if (request.url === "/api/show") return response.end('{ "capabilities": ["completion"] }');
    const body = JSON.parse((await text(request)) || '{ "messages": [] }');
    const tokens = countWords(withSystem(body.system ?? "", body.messages));
    const call: Call = {
      path: request.url!,
      headers: request.headers,
      body,
      pieces: answer(request.url!, `Reply number ${calls.length + 1}.`, tokens),
      response,
      refuse: (status, message, headers) =>
        void response.writeHead(status, headers).end(JSON.stringify({ error: { message } })),
    };
    calls.push(call);
    const isHandled = fault?.(call, calls.length) === true;
    if (!isHandled && !response.headersSent) response.end(call.pieces.join(""));
  });
  const flags = (provider: string) => `--provider ${provider} --host ${server.url} --model m`;
  return { ...server, calls, flags };
}

export function savedText(cwd: string) {
  return savedIn(cwd)
    .map((file) => readFileSync(file, "utf8"))
    .join("");
}

/** A whole streamed answer, in the provider's protocol. */
export function wire(provider: string, answer) {
  const { text = "", reasoning = "", ending = "stop", replyTokens = 3, usage: more } = answer;
  if (provider === "openai") {
    const usage = { prompt_tokens: 9, completion_tokens: replyTokens, ...more };
    const delta = { content: text, reasoning_content: reasoning };
    return event({ choices: [{ delta, finish_reason: ending }], usage });
  }
  if (provider === "anthropic") {
    const usage = { input_tokens: 9, output_tokens: replyTokens };
    const type = "content_block_delta";
    return (
      event({ type, delta: { type: "thinking_delta", thinking: reasoning } }) +
      event({ type, delta: { type: "text_delta", text } }) +
      event({ type: "message_delta", delta: { stop_reason: ending }, usage })
    );
  }
  const counts = { prompt_eval_count: 9, eval_count: replyTokens };
  const message = { content: text, thinking: reasoning };
  return `${JSON.stringify({ message, done: true, done_reason: ending, ...counts })}\n`;
}
