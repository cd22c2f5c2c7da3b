// OpenAI's messages, in a request or in any other object: { "messages": [{ "role", "content" }] }.
import { replyBeside, timeBeside } from "./beside.ts";
import { fieldsOf, isFields } from "./fields.ts";
import type { Fields } from "./fields.ts";
import { findList } from "./log.ts";
import type { Log } from "./log.ts";

/** Anthropic's messages have a role and content too, so they are found in the same way. */
export function readOpenAi(value: Fields): Log | undefined {
  const found = findList(value, isMessage);
  if (!found) return undefined;
  const { list, around, keys } = found;
  const { system, instructions, input, tools, functions } = around[0]!;
  // A list that ends with its reply needs no copy of it.
  const isAnswered = fromResponsesItem(fieldsOf(list.at(-1))).role === "assistant";
  const reply = isAnswered ? [] : replyBeside(around, keys);
  return {
    messages: [...list, ...reply],
    system: list === input ? instructions : system,
    tools: tools ?? functions,
    asRequest: { hasReplyBeside: reply.length > 0, timeMs: timeBeside(around) },
  };
}

export function isMessage(item: unknown): boolean {
  if (!isFields(item) || !("role" in item)) return false;
  return "content" in item || "tool_calls" in item || "function_call" in item;
}

/** The Responses API lists calls, results and thinking as items with no role. */
export function fromResponsesItem(item: Fields): Fields {
  switch (item.type) {
    case "function_call":
      return { role: "assistant", tool_calls: [item], isPart: true };
    case "function_call_output":
      return { role: "tool", tool_call_id: item.call_id, content: item.output };
    case "reasoning":
      return { role: "assistant", content: [item], isPart: true };
    default:
      return item;
  }
}
