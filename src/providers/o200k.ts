// Counts a prompt as GPT-4o does, by the rule in OpenAI's cookbook ("How to count tokens with
// tiktoken"). The rule says nothing of tool calls and their results, so those are an estimate.
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import type { Message } from "../core/message.ts";
import type { ChatRequest } from "../core/model.ts";
import { summing } from "../core/prompt-sums.ts";
import { remembering } from "../core/recent.ts";
import { withSystemParts } from "../core/system-parts.ts";
import type { Tool, ToolCall } from "../core/tools.ts";
import type { PromptCounter } from "./counting-model.ts";
import { wordByWord } from "./word-by-word.ts";

/** Three marks, and the name of the role. */
const WRAPPER = 4;
/** The mark that goes with a name. */
const NAME = 1;
const REPLY_OPENING = 3;
/** What the rule adds for each part of the tools' definitions. */
const MARKS = { list: 12, tool: 7, properties: 3, property: 3, betweenChoices: 3 };
/** A guess at the marks around a call. */
const CALL = 3;

/** The API reads text such as <|endoftext|> in a message as plain text. */
const AS_TEXT = { disallowedSpecial: new Set<string>() };
const tokensIn = remembering(wordByWord((text) => countTokens(text, AS_TEXT)));

export const o200kPrompts: PromptCounter = {
  identity: { model: "o200k", tokenizer: "o200k", digest: null },
  size(sized, tools, systemParts) {
    if (sized.role !== "system") return messageTokens(sized);
    return count({ messages: sized.content === "" ? [] : [sized], tools, systemParts });
  },
  count,
};

function count({ messages, tools, systemParts }: Omit<ChatRequest, "maxTokens">): number {
  return fixedTokens(tools) + promptTokens(withSystemParts(messages, systemParts));
}

const promptTokens = summing(messageTokens);

function messageTokens({ content, name, tool_calls }: Message): number {
  const calls = tool_calls ? sum(tool_calls, callTokens) : 0;
  return WRAPPER + tokensIn(content) + (name ? NAME + tokensIn(name) : 0) + calls;
}

function callTokens({ function: call }: ToolCall): number {
  return CALL + tokensIn(call.name) + tokensIn(call.arguments);
}

const counted = new WeakMap<readonly Tool[], number>();

function fixedTokens(tools: readonly Tool[] | undefined): number {
  if (!tools?.length) return REPLY_OPENING;
  if (!counted.has(tools)) counted.set(tools, MARKS.list + sum(tools, toolTokens));
  return REPLY_OPENING + counted.get(tools)!;
}

function toolTokens({ function: { name, description, parameters } }: Tool): number {
  return MARKS.tool + lineTokens(name, description) + propertyTokens(parameters);
}

/** The rule stops at the first level of a schema. Deeper ones are sent too, and are counted alike. */
function propertyTokens(schema: unknown): number {
  const { properties, items } = Object(schema);
  const tokens = sum(Object.entries(Object(properties)), ([name, property]) => {
    const { type, description, enum: choices } = Object(property);
    const forChoices = Array.isArray(choices)
      ? sum(choices, (choice) => MARKS.betweenChoices + tokensIn(written(choice))) -
        MARKS.betweenChoices
      : 0;
    return (
      MARKS.property + lineTokens(name, type, description) + forChoices + propertyTokens(property)
    );
  });
  return (tokens > 0 ? MARKS.properties + tokens : 0) + (items ? propertyTokens(items) : 0);
}

/** ("unit", "string", "The unit.") is counted as "unit:string:The unit". */
function lineTokens(...parts: unknown[]): number {
  return tokensIn(parts.map(written).join(":").replace(/\.$/, ""));
}

function written(value: unknown): string {
  return typeof value === "string" ? value : (JSON.stringify(value) ?? "");
}

function sum<Item>(items: readonly Item[], tokensOf: (item: Item) => number): number {
  let tokens = 0;
  for (const item of items) tokens += tokensOf(item);
  return tokens;
}
