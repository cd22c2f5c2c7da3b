// Reads what a server answered to a user's program, from a copy of the bytes that were passed on.
import { ModelError } from "../../core/errors.ts";
import type { Reply } from "../../core/reply.ts";
import { pieceOf, readEnding, tokenCount } from "../protocol.ts";
import { countsOf } from "../usage.ts";
import { textOf } from "./request.ts";
import type { ProgramRequest } from "./request.ts";

/** Throws a ModelError if the server refused, or its answer did not get to its end. */
export function readAnswer({ body }: ProgramRequest, status: number, text: string): Reply {
  const chunks = chunksOf(text);
  const error = chunks.find((chunk) => chunk.error)?.error;
  if (error || status !== 200) {
    const reason = error?.message ?? (typeof error === "string" ? error : text);
    throw new ModelError("refused", `the server answered ${status}: ${reason}`);
  }
  // Ollama's chunk has the fields that OpenAI's has in its first choice.
  const choices = chunks.map((chunk) =>
    Array.isArray(chunk.choices) ? Object(chunk.choices.find(isFirstChoice)) : chunk,
  );
  const ended = choices.findLast(({ done, finish_reason }) => done || finish_reason);
  const last = ended ?? (text.trimEnd().endsWith("[DONE]") ? {} : undefined);
  if (!last) throw new ModelError("broken", "the reply broke off before its end");

  const parts = choices.map(({ delta, message }) => delta ?? message);
  const { usage } = chunks.findLast((chunk) => chunk.usage) ?? {};
  const { promptTokens, cachedTokens, cacheWriteTokens, replyTokens } = countsOf(usage);
  const ending = `${last.finish_reason ?? last.done_reason}`;
  const counted = {
    promptTokens: promptTokens ?? (tokenCount(last.prompt_eval_count) || null),
    cachedTokens: cachedTokens ?? tokenCount(last.prompt_eval_cached_count),
    cacheWriteTokens,
    replyTokens: replyTokens ?? tokenCount(last.eval_count),
  };
  const limit = Object(body.options).num_predict ?? body.max_tokens ?? body.max_completion_tokens;
  return {
    text: parts.map(textOf).join(""),
    reasoning: parts.map((part) => pieceOf(part).reasoning).join("") || undefined,
    cutBy: readEnding(ending, counted.replyTokens, limit ?? 0).cutBy,
    ...counted,
    request: {
      model: body.model,
      ...settingsIn(body),
      options: body.options ? settingsIn(body.options) : undefined,
    },
    response: { ...last, message: undefined, delta: undefined, usage },
  };
}

/** Only numbers and booleans are saved, because a string could be an API key. */
function settingsIn(fields: unknown): object {
  const isSetting = ([, value]: [string, unknown]): boolean => /number|boolean/.test(typeof value);
  return Object.fromEntries(Object.entries(Object(fields)).filter(isSetting));
}

function isFirstChoice(choice: unknown): boolean {
  return !Object(choice).index;
}

/** An answer is one JSON value, or one on each line, which OpenAI starts with "data:". */
function chunksOf(text: string): ReturnType<typeof Object>[] {
  const parsed = (json: string): object[] => {
    try {
      return [Object(JSON.parse(json))];
    } catch {
      return [];
    }
  };
  const whole = parsed(text);
  return whole.length > 0 ? whole : text.split(/\n(?:data:)?|^data:/).flatMap(parsed);
}
