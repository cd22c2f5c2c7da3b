// A remedy makes up for what a window drops. Each takes the request as it stands, and adds to it.
import type { Message } from "../core/message.ts";
import type { Conversation, Helpers } from "./mode.ts";
import type { ExchangeIndex } from "./search.ts";

/** A request in the making: it will be `system`, then `kept`, then `next`. */
export interface Draft extends Conversation {
  kept: Message[];
}

export type Remedy = (draft: Draft, helpers: Helpers) => Draft | Promise<Draft>;

export function facts(draft: Draft): Draft {
  return addToSystem(draft, draft.facts);
}

export function first(draft: Draft): Draft {
  return keep(draft, draft.exchanges[0] ?? []);
}

export async function summary(draft: Draft, { summarize }: Helpers): Promise<Draft> {
  const kept = new Set(draft.kept);
  const dropped = draft.history.filter((message) => !kept.has(message));
  if (dropped.length === 0) return draft;
  return addToSystem(draft, `Summary of the earlier conversation: ${await summarize(dropped)}`);
}

export function search(n: number): Remedy {
  /** Each session has an index, which is found by the session's first exchange. */
  const indexes = new WeakMap<object, ExchangeIndex>();
  return async (draft) => {
    const [opening] = draft.exchanges;
    if (!opening) return draft;
    const { ExchangeIndex } = await import("./search.ts");
    if (!indexes.has(opening)) indexes.set(opening, new ExchangeIndex());
    return keep(draft, indexes.get(opening)!.bestDropped(draft, n));
  };
}

/** Keeps more of the history, each message once and in the order in which it was said. */
export function keep(draft: Draft, more: readonly Message[]): Draft {
  const kept = new Set([...draft.kept, ...more]);
  return { ...draft, kept: draft.history.filter((message) => kept.has(message)) };
}

function addToSystem(draft: Draft, text: string): Draft {
  return { ...draft, system: joinTexts(draft.system, text) };
}

export function joinTexts(system: string, added: string): string {
  return [system, added].filter(Boolean).join(" ");
}
