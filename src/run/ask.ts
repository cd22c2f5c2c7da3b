import type { Message } from "../message.ts";
import type { ChatModel, ChatReply, ChatRequest } from "../providers/model.ts";
import { hashOf } from "../hash.ts";

export interface Answer extends ChatReply {
  durationMs: number | null;
}

export type Ask = (request: ChatRequest) => Promise<Answer>;

/** Asks the model, times it, and keeps only its final answer. */
export function asker(model: ChatModel): Ask {
  return async (request) => {
    const startedAt = performance.now();
    const reply = await model.chat(request);
    const isTimed = model.server.provider !== "scripted";
    const durationMs = isTimed ? Math.round(performance.now() - startedAt) : null;
    return { ...reply, text: finalAnswer(reply.text), durationMs };
  };
}

/** Some models think aloud whatever they are told, and leak one or both of the tags around it. */
export function finalAnswer(text: string): string {
  return text.split("</think>").at(-1)!.split("<think>")[0]!.trim();
}

/** Makes each distinct request once, so that modes differ only where their prompts do. */
export class SharedRequests {
  readonly #answers = new Map<string, Promise<Answer>>();
  readonly #ask: Ask;

  constructor(ask: Ask) {
    this.#ask = ask;
  }

  readonly ask: Ask = (request) => {
    const key = keyOf(request.messages, request.maxTokens);
    if (!this.#answers.has(key)) this.#answers.set(key, this.#ask(request));
    return this.#answers.get(key)!;
  };

  remember(messages: Message[], maxTokens: number, answer: Answer): void {
    this.#answers.set(keyOf(messages, maxTokens), Promise.resolve(answer));
  }
}

function keyOf(messages: Message[], maxTokens: number): string {
  return hashOf([messages, maxTokens]);
}
