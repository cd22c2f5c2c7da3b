// How Ollama and Anthropic spell messages and tools. Neither has a place for a speaker's name.
// Messages already have OpenAI's shape, so it needs nothing.
import type Anthropic from "@anthropic-ai/sdk";
import type { Message as OllamaMessage } from "ollama/browser";
import type { Message } from "../core/message.ts";
import { argumentsOf } from "../core/tools.ts";
import type { Tool } from "../core/tools.ts";

/** Ollama takes a call's arguments as an object, and some templates name a result by its tool. */
export function ollamaMessages(messages: Message[]): OllamaMessage[] {
  const toolNames = new Map<string | undefined, string>();
  return messages.map(({ role, content, tool_calls, tool_call_id }) => {
    if (role === "tool")
      return { role, content, tool_call_id, tool_name: toolNames.get(tool_call_id) };
    const calls = tool_calls?.map((call) => {
      toolNames.set(call.id, call.function.name);
      return { id: call.id, function: { name: call.function.name, arguments: argumentsOf(call) } };
    });
    return { role, content, tool_calls: calls };
  });
}

export function anthropicTool({ function: { parameters, ...named } }: Tool): Anthropic.Tool {
  return { ...named, input_schema: { ...parameters, type: "object" } };
}

/** Anthropic refuses a message with no text, and leaving it out would join its neighbours. */
const NO_TEXT = "…";

/** Calls and results are blocks, and all the results of one reply go in one user message. */
export function anthropicMessages(messages: Message[]): Anthropic.MessageParam[] {
  const spelt: Anthropic.MessageParam[] = [];
  const ids = new CallIds();
  let results: Anthropic.ToolResultBlockParam[] | undefined;
  for (const { role, content, tool_calls, tool_call_id } of messages) {
    if (role === "tool") {
      if (!results) spelt.push({ role: "user", content: (results = []) });
      results.push({ type: "tool_result", tool_use_id: ids.forResult(tool_call_id), content });
      continue;
    }
    results = undefined;
    const hasText = content.trim() !== "";
    if (!tool_calls) {
      spelt.push({ role, content: hasText ? content : NO_TEXT });
      continue;
    }
    const calls = tool_calls.map((call) => ({
      type: "tool_use" as const,
      id: ids.forCall(call.id),
      name: call.function.name,
      input: argumentsOf(call),
    }));
    const text = hasText ? [{ type: "text" as const, text: content }] : [];
    spelt.push({ role: "assistant", content: [...text, ...calls] });
  }
  return spelt;
}

/**
 * Anthropic wants the ids in a request to differ, and to hold only letters, digits, "_" and "-".
 * Some models' do neither: each of their replies starts again at "functions.search:0".
 */
class CallIds {
  readonly #used = new Set<string>();
  readonly #unanswered: { given: string; sent: string }[] = [];

  forCall(given: string): string {
    const plain = given.replace(/[^\w-]/g, "_");
    let sent = plain;
    for (let copy = 2; this.#used.has(sent); copy++) sent = `${plain}_${copy}`;
    this.#used.add(sent);
    this.#unanswered.push({ given, sent });
    return sent;
  }

  forResult(given = ""): string {
    const at = this.#unanswered.findIndex((call) => call.given === given);
    return at < 0 ? given : this.#unanswered.splice(at, 1)[0]!.sent;
  }
}
