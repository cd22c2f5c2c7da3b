// With no model, `watch` counts each prompt as Llama 3.2 would, and answers by itself.
import { UsageError } from "../../core/errors.ts";
import { hasEndlessWord, LIMITS } from "../../core/limits.ts";
import { STAND_IN } from "../../core/scenario.ts";
import { figure, listed } from "../../core/words.ts";
import { llama3 } from "../../providers/llama3-counter.ts";
import { scriptedModel } from "../../providers/scripted.ts";
import { aboutResponse, replyResponse } from "../../providers/served/responses.ts";
import type { Backend } from "./backend.ts";

export function scriptedBackend(): Backend {
  const model = scriptedModel(Infinity);
  let replies = 0;
  return {
    server: model.server,
    about: async ({ path }) => aboutResponse(path.split("?")[0]!, model.server.model),
    counterLike: () => model,
    async chat(_arrival, request, turn) {
      const { messages, extras } = request;
      if (extras.length > 0) {
        throw new UsageError(
          `With no model, ${listed(extras)} cannot be counted. Send only text, with the roles "system", "user" and "assistant".`,
        );
      }
      if (messages.some(({ content }) => hasEndlessWord(content))) {
        const most = figure(LIMITS.wordCharacters);
        throw new UsageError(`A message has an unbroken word of over ${most} characters.`);
      }
      // Replies that differ make it plain which chat a later request belongs to.
      const text = turn
        ? (turn.reply ?? STAND_IN)
        : `This is scripted reply ${++replies}. No model ran.`;
      const counted = await model.chat({ messages, maxTokens: null });
      const promptTokens = counted.promptTokens!;
      return {
        response: replyResponse(request, { text, promptTokens, replyTokens: llama3.count(text) }),
        reply: Promise.resolve({ ...counted, text }),
      };
    },
  };
}
