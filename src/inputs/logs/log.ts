// What the formats share. Each only finds its messages and renames their fields; messages.ts then
// reads them, whichever format they came from.
import type { Member } from "../../core/set.ts";
import { REPLY_KEYS } from "./beside.ts";
import { fieldsOf, isFields } from "./fields.ts";
import type { Fields } from "./fields.ts";
import { Unplayable } from "./found.ts";
import type { RequestLine } from "./found.ts";

/** One conversation, with its messages in OpenAI's or Anthropic's shape, not yet checked. */
export interface Log {
  messages: unknown[];
  system?: unknown;
  tools?: unknown;
  /** Set by a format in which programs log their requests. An export holds only whole chats. */
  asRequest?: Omit<RequestLine, keyof Member>;
}

/** Gives undefined for a value that is in some other format. */
export type LogFormat = (value: Fields) => Log | undefined;

interface FoundList {
  list: unknown[];
  /** The object that holds the list, and then each that holds that one, as in `request.body`. */
  around: Fields[];
  /** The keys that lead to the list, from its own outwards. */
  keys: string[];
}

/** Finds the list of messages under any key. */
export function findList(
  wrapper: Fields,
  isMessage: (item: unknown) => boolean,
): FoundList | undefined {
  const found = listsIn([wrapper], [], isMessage);
  if (found.length <= 1) return found[0];
  const named = found.filter(({ keys }) => keys[0] === "messages");
  const sent = found.filter(({ keys }) => !keys.some((key) => REPLY_KEYS.includes(key)));
  const chosen = [named, sent].find(({ length }) => length === 1);
  if (chosen) return chosen[0];
  throw new Unplayable('it has several lists of messages. Name only the one to play "messages"');
}

function listsIn(
  around: Fields[],
  keys: string[],
  isMessage: (item: unknown) => boolean,
): FoundList[] {
  const entries = Object.entries(around[0]!);
  const here = entries.flatMap(([key, list]) =>
    Array.isArray(list) && list.some(isMessage) ? [{ list, around, keys: [key, ...keys] }] : [],
  );
  if (here.some((found) => !REPLY_KEYS.includes(found.keys[0]!))) return here;
  const deeper = entries.flatMap(([key, inner]) =>
    isFields(inner) ? listsIn([inner, ...around], [key, ...keys], isMessage) : [],
  );
  return [...here, ...deeper];
}

/**
 * Editing a message or asking again makes an export a tree. This gives the branch that ends at
 * `leaf`, oldest first. If the export names no leaf, it is the last message that has no answer.
 */
export function branchOf(nodes: Fields, leaf: unknown, parentKey: string): Fields[] {
  const has = (id: unknown): id is string => typeof id === "string" && Object.hasOwn(nodes, id);
  const newest = (): string | undefined => {
    const parents = new Set(Object.values(nodes).map((node) => fieldsOf(node)[parentKey]));
    return Object.keys(nodes).findLast((id) => !parents.has(id));
  };
  const branch = new Set<Fields>();
  for (let id: unknown = has(leaf) ? leaf : newest(); has(id);) {
    const node = fieldsOf(nodes[id]);
    if (branch.has(node)) throw new Unplayable("its messages answer each other in a circle");
    branch.add(node);
    id = node[parentKey];
  }
  return [...branch].reverse();
}
