// What `scripted` counts with unless --tokenizer says otherwise: Llama 3.2's layout and tokenizer.
// A special token ends each message, and no token crosses one, so a prompt's count is a sum of sizes.
import type { Message, Role } from "../core/message.ts";
import type { ChatModel, ChatRequest } from "../core/model.ts";
import { summing } from "../core/prompt-sums.ts";
import { remembering } from "../core/recent.ts";
import { argumentsOf } from "../core/tools.ts";
import type { Tool, ToolCall } from "../core/tools.ts";
import { countingModel } from "./counting-model.ts";
import type { PromptCounter } from "./counting-model.ts";
import { goJson, goTool } from "./go-text.ts";
import { llama3 } from "./llama3-counter.ts";

// These are the template's own words, and "orginal" is its own spelling.
const SYSTEM_OPENING = "Cutting Knowledge Date: December 2023\n\n";
const TOOLS_NOTICE =
  "When you receive a tool call response, use the output to format an answer to the orginal user " +
  "question.\n\nYou are a helpful assistant with tool calling capabilities.";
const TOOLS_OPENING =
  "Given the following functions, please respond with a JSON for a function call with its proper " +
  "arguments that best answers the given prompt.\n\nRespond in the format " +
  '{"name": function name, "parameters": dictionary of argument name and its value}. ' +
  "Do not use variables.\n\n";

/** The header that invites a reply, and the token that ends a message. */
const [HEADER_TOKENS, END_TOKENS] = [4, 1];

export const llama3Prompts: PromptCounter = {
  identity: { model: "llama3.2:1b", tokenizer: "llama3", digest: null },
  size: scriptedSize,
  count,
};

export function scriptedModel(numCtx: number): ChatModel {
  return countingModel(llama3Prompts, numCtx);
}

function count({ messages, tools }: ChatRequest): number {
  const merged = mergeNeighbours(messages);
  // Wherever system messages stand, Ollama gathers their texts at the top.
  const systems = merged.filter(({ role }) => role === "system").map(({ content }) => content);
  const systemTokens = scriptedSize({ role: "system", content: systems.join("\n\n") }, tools);
  return systemTokens + chatTokens(merged) + endingTokens(merged.at(-1)!, tools);
}

const chatTokens = summing((sent, following) => {
  if (sent.role === "system") return 0;
  const runsOn = sent.role === "user" && following?.role === "user";
  return runsOn ? sizeRunningOn(sent.content) : scriptedSize(sent);
});

/** The sizes assume that a prompt ends on a plain user message. This corrects their sum if not. */
function endingTokens(last: Message, tools?: readonly Tool[]): number {
  const definitions = definitionTokens(tools);
  // The definitions go inside the last message, and only if that is the user's.
  if (last.role === "tool") return -definitions;
  if (last.role === "system") return -definitions - HEADER_TOKENS;
  if (last.role === "assistant") return -definitions - HEADER_TOKENS - END_TOKENS;
  // A line break that opens the message joins the one that ends the definitions.
  if (!tools || !/^\s*[\r\n]/.test(last.content)) return 0;
  return sizeOf.user(definitionsOf(tools) + last.content) - scriptedSize(last) - definitions;
}

/** A system message's size includes the template's fixed parts, and the tools' definitions. */
export function scriptedSize(sized: Message, tools?: readonly Tool[]): number {
  const { role, content, tool_calls } = sized;
  if (tool_calls) return once(tool_calls, () => llama3.count(laidOut(sized)));
  if (role !== "system" || !tools) return sizeOf[role](content);
  return sizeWithNotice(content) + definitionTokens(tools);
}

/** The very tokens that `scriptedSize` counts. */
export function scriptedTokens(sized: Message, tools?: readonly Tool[]): string[] {
  if (sized.role !== "system" || !tools) return llama3.split(laidOut(sized));
  return llama3.split(laidOut(withNotice(sized.content)) + definitionsOf(tools));
}

const sizerFor = (role: Role): ((content: string) => number) =>
  remembering((content) => llama3.count(laidOut({ role, content })));
const sizeOf = {
  system: sizerFor("system"),
  user: sizerFor("user"),
  assistant: sizerFor("assistant"),
  tool: sizerFor("tool"),
};
/** A user's message that another follows has no wrapper of its own, but a blank line after it. */
const sizeRunningOn = remembering((content) => sizeOf.user(`${content}\n\n`) - sizeOf.user(""));
const sizeWithNotice = remembering((system) => llama3.count(laidOut(withNotice(system))));
/** The conversations of a set each have a list of tools of their own, mostly with the same text. */
const sizeOfDefinitions = remembering(llama3.count);

const sizesOfLists = new WeakMap<object, number>();

function once(list: readonly (Tool | ToolCall)[], measure: () => number): number {
  if (!sizesOfLists.has(list)) sizesOfLists.set(list, measure());
  return sizesOfLists.get(list)!;
}

function definitionTokens(tools?: readonly Tool[]): number {
  return tools ? once(tools, () => sizeOfDefinitions(definitionsOf(tools))) : 0;
}

function definitionsOf(tools: readonly Tool[]): string {
  return `${TOOLS_OPENING}${tools.map(goTool).join("\n")}\n\n`;
}

function withNotice(system: string): Message {
  return { role: "system", content: system + TOOLS_NOTICE };
}

function laidOut({ role, content, tool_calls }: Message): string {
  if (role === "system") {
    return `<|begin_of_text|>${header(role)}${SYSTEM_OPENING}${content}<|eot_id|>${header("assistant")}`;
  }
  // A reply's calls take the place of its text.
  return `${header(role)}${tool_calls?.map(callLine).join("\n") ?? content}<|eot_id|>`;
}

function callLine(call: ToolCall): string {
  return `{"name": "${call.function.name}", "parameters": ${goJson(argumentsOf(call))}}`;
}

function header(role: Role): string {
  return `<|start_header_id|>${role === "tool" ? "ipython" : role}<|end_header_id|>\n\n`;
}

/** Before it applies the template, Ollama joins neighbours of one role, except for tool results. */
function mergeNeighbours(messages: Message[]): Message[] {
  const merged: Message[] = [];
  for (const next of messages) {
    const before = merged.at(-1);
    const staysApart =
      before?.role !== next.role ||
      next.role === "tool" ||
      (countsAlone(before) && countsAlone(next));
    if (staysApart) merged.push(next);
    else merged.splice(-1, 1, { ...before, content: `${before.content}\n\n${next.content}` });
  }
  return merged;
}

/**
 * No token runs from a blank line into a visible character, so such messages are counted one by
 * one even where Ollama joins them. Under user-only, that saves counting the whole chat on each turn.
 */
function countsAlone({ role, content }: Message): boolean {
  const first = content.charCodeAt(0);
  // Most texts open with visible ASCII, which is much quicker to tell than by the pattern.
  return role === "user" && ((first > 0x20 && first < 0x7f) || /^\P{space}/u.test(content));
}
