// Tells the format of each value in a file by its content, and makes conversations of the values.
import { LIMITS } from "../../core/limits.ts";
import type { Overrides } from "../../core/scenario.ts";
import { usualModes } from "../../core/scenario.ts";
import type { Member, Skipped } from "../../core/set.ts";
import { fillVars } from "../vars.ts";
import { withBodiesRead } from "./bodies.ts";
import { readChatGpt } from "./chatgpt.ts";
import { readClaude } from "./claude.ts";
import { fieldsOf, isDeeperThan, isFields, textOf } from "./fields.ts";
import { TOO_DEEP, TOO_LARGE, Unplayable } from "./found.ts";
import type { Found, RequestLine } from "./found.ts";
import type { LogFormat, Log } from "./log.ts";
import { roleOf } from "./messages.ts";
import { readOpenWebUi } from "./open-webui.ts";
import { isMessage, readOpenAi } from "./openai.ts";
import { withoutEarlierRequests } from "./request-lines.ts";
import { cutIntoTurns } from "./scenario.ts";
import { isShareGptMessage, readShareGpt } from "./sharegpt.ts";
import { isScenario, readAsks, readScenario } from "./written.ts";

/** Open WebUI's chats also hold a plain list of messages, so the exports are tried first. */
const FORMATS: LogFormat[] = [readChatGpt, readClaude, readOpenWebUi, readOpenAi, readShareGpt];

export const UNKNOWN = "it is in no known format";
export const KNOWN_FORMATS =
  "A log is JSON or JSONL that holds OpenAI or Anthropic messages, ShareGPT, or an export of " +
  "ChatGPT, Claude or Open WebUI.";

/** A line of JSONL, or an item of a JSON list. Where lists follow each other, `list` says which. */
export type Item = { where: string; value: unknown; bytes: number; list?: number } | Skipped;

/** A file that opens with so many values in no known format is not a log. */
const MOST_UNKNOWN = 1_000;

/** Gives nothing at all if the file is not a log, since it may still be a scenario. */
export function* conversationsOf(
  items: IterableIterator<Item>,
  file: string,
  overrides: Overrides,
): Generator<Found> {
  for (const found of withoutEarlierRequests(readItems(items, file, overrides))) {
    // A written scenario has taken the overrides already. Only a log has `uncounted`.
    yield "scenario" in found && found.scenario.uncounted ? overridden(found, overrides) : found;
  }
}

function* readItems(
  items: IterableIterator<Item>,
  file: string,
  overrides: Overrides,
): Generator<Found> {
  let unknown: Item[] | undefined = [];
  for (const item of items) {
    const found = readItem(item, overrides);
    if (!unknown) yield* found ?? [skip(item)];
    else if (found) {
      yield* [...unknown.map(skip), ...found];
      unknown = undefined;
    } else if ("value" in item && (isMessage(item.value) || isShareGptMessage(item.value))) {
      return yield* readLooseMessages([[...unknown, item], items], file, overrides);
    } else if (unknown.push(item) === MOST_UNKNOWN) return;
  }
}

function skip(item: Item): Skipped {
  return "why" in item ? item : { where: item.where, why: UNKNOWN };
}

function readItem(item: Item, overrides: Overrides): Found[] | undefined {
  if ("why" in item) return undefined;
  const { where, value } = item;
  if (isDeeperThan(LIMITS.logNesting, value)) return [{ where, why: TOO_DEEP }];
  const found = readValue(value, where, overrides);
  if (found) return [found];

  // It may be a whole list of conversations, or wrap one, as { "data": [...] } does.
  for (const list of [value, ...Object.values(fieldsOf(value))].filter(Array.isArray)) {
    const places = list.map((_, at) => `${where}, item ${at + 1}`);
    const inner = list.map((one, at) => readValue(one, places[at]!, overrides));
    if (inner.some(Boolean))
      return inner.map((one, at) => one ?? { where: places[at]!, why: UNKNOWN });
  }
  return undefined;
}

function readValue(value: unknown, where: string, overrides: Overrides): Found | undefined {
  try {
    if (isScenario(value)) return readScenario(value, where, overrides);
    const wrapper = isFields(value) ? value : { messages: value };
    for (const format of FORMATS) {
      const log = format(wrapper);
      if (log) return readLog(log, wrapper.asks, where);
    }
    // This comes last, because a reply that is JSON must otherwise stay the text that it is.
    const log = readOpenAi(withBodiesRead(wrapper));
    return log && readLog(log, wrapper.asks, where);
  } catch (error) {
    if (error instanceof Unplayable) return { where, why: error.message };
    throw error;
  }
}

function readLog(log: Log, asks: unknown, where: string): Member | RequestLine {
  const conversation = cutIntoTurns(log, where);
  const { turns } = conversation.scenario;
  turns.push(...readAsks(asks, turns.length, where));
  return { ...conversation, ...log.asRequest };
}

function overridden(conversation: Member, overrides: Overrides): Member {
  const { scenario, where } = conversation;
  const { system = scenario.system, facts = "", turns, vars = {} } = overrides;
  const modes = usualModes(facts);
  const changed = { ...scenario, system, facts, modes, turns: scenario.turns.slice(0, turns) };
  if (system !== scenario.system) delete changed.systemParts;
  const hasVars = Object.keys(vars).length > 0;
  return { ...conversation, scenario: hasVars ? fillVars(changed, vars, where).filled : changed };
}

/** If a file's values are single messages, these keys say which conversation each is from. */
const ID_KEYS = [
  "conversation_id",
  "conversationId",
  "session_id",
  "sessionId",
  "thread_id",
  "chat_id",
];

function idOf(message: unknown): string | undefined {
  return ID_KEYS.map((key) => textOf(fieldsOf(message)[key])).find(Boolean);
}

/** Any line might belong to any conversation, so such a file is held whole, and fails as a whole. */
function readLooseMessages(parts: Iterable<Item>[], file: string, overrides: Overrides): Found[] {
  const groups = new Map<string, { where: string; messages: unknown[] }>();
  let [bytes, id] = [0, ""];
  for (const part of parts) {
    for (const item of part) {
      if ("why" in item) return [item];
      const { where, value } = item;
      if ((bytes += item.bytes) > LIMITS.conversationBytes)
        return [{ where: file, why: TOO_LARGE }];
      if (isDeeperThan(LIMITS.logNesting, value)) return [{ where, why: TOO_DEEP }];
      id = idOf(value) ?? id;
      const key = `${item.list}:${id}`;
      if (!groups.has(key)) groups.set(key, { where, messages: [] });
      groups.get(key)!.messages.push(value);
    }
  }
  const all = [...groups.values()];
  // A system text that stands alone at the top is that of every conversation below it.
  const isShared =
    all.length > 1 &&
    !idOf(all[0]!.messages[0]) &&
    all[0]!.messages.every((one) => roleOf(one) === "system");
  const shared = isShared ? all.shift()!.messages : [];
  return all.map(({ where, messages }) => {
    const place = all.length > 1 ? where : file;
    return readValue([...shared, ...messages], place, overrides) ?? { where: place, why: UNKNOWN };
  });
}
