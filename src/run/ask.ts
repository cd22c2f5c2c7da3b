import { hashOf } from "../hash.ts";
import type { Message } from "../message.ts";
import type { ChatModel } from "../providers/model.ts";
import type { Reply } from "../reply.ts";

export type Ask = ChatModel["chat"];

/** Makes each distinct request once, so that modes differ only where their prompts do. */
export class SharedRequests {
  readonly #answers = new Map<string, Promise<Reply>>();
  readonly #ask: Ask;

  constructor(ask: Ask) {
    this.#ask = ask;
  }

  readonly ask: Ask = (request) => {
    const key = keyOf(request.messages, request.maxTokens);
    if (!this.#answers.has(key)) this.#answers.set(key, this.#ask(request));
    return this.#answers.get(key)!;
  };

  remember(messages: Message[], maxTokens: number | null, answer: Reply): void {
    this.#answers.set(keyOf(messages, maxTokens), Promise.resolve(answer));
  }
}

function keyOf(messages: Message[], maxTokens: number | null): string {
  return hashOf([messages, maxTokens]);
}
