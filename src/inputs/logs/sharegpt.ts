// ShareGPT, the usual shape of datasets: { "conversations": [{ "from": "human", "value": "Hi" }] }.
import { fieldsOf, isFields, parsed } from "./fields.ts";
import type { Fields } from "./fields.ts";
import { findList } from "./log.ts";
import type { Log } from "./log.ts";

export function readShareGpt(value: Fields): Log | undefined {
  const found = findList(value, isShareGptMessage);
  if (!found) return undefined;
  const { system, tools } = found.around[0]!;
  return { messages: found.list.map(fromShareGpt), system, tools };
}

export function isShareGptMessage(item: unknown): boolean {
  return isFields(item) && "from" in item && "value" in item;
}

function fromShareGpt(item: unknown): Fields {
  const { from, value, ...rest } = fieldsOf(item);
  return from === "function_call"
    ? { ...rest, role: "assistant", tool_calls: [parsed(value)].flat() }
    : { ...rest, role: from, content: value };
}
