// Two questions, not one: was the fact sent, and was it in the reply?
import type { Message } from "../message.ts";
import type { Turn } from "../scenario/scenario.ts";
import type { Exchange } from "../store/transcript.ts";
import { countWords, lastMention, mentions } from "./match.ts";

export type Recall = "remembered" | "missed" | "guessed" | "forgot" | "no-reply" | "never-said";

export interface RecallResult {
  /** Whether every `recall` item was in the request. null on a turn without one. */
  factsSent: boolean | null;
  /** null when there is nothing to check, or no model was asked. */
  recall: Recall | null;
  /** Items that nobody said, so that no mode could have sent them. */
  neverSaid: string[];
  /** Items that the question itself holds, so that finding them proves nothing. */
  givenAway: string[];
}

export function judgeRecall({ turn, record, stored, at }: Exchange, sent: Message[]): RecallResult {
  const items = turn.recall ?? [];
  const unsent = unmentioned(items, sent);
  const neverSaid = unsent.length > 0 ? unmentioned(unsent, stored.slice(0, at)) : [];
  const factsSent = turn.recall ? unsent.length === 0 : null;
  const { reply, error } = record;

  let recall: Recall | null = null;
  if (error || reply === "") recall = "no-reply";
  else if (turn.recall && reply !== null) {
    const inReply = items.every((item) => mentions(reply, item));
    if (neverSaid.length > 0) recall = "never-said";
    else if (factsSent) recall = inReply ? "remembered" : "missed";
    else recall = inReply ? "guessed" : "forgot";
  }
  const givenAway = items.filter((item) => mentions(turn.user, item));
  return { factsSent, recall, neverSaid: neverSaid.map(nameOf), givenAway: givenAway.map(nameOf) };
}

export function unmentioned(items: string[][], messages: Message[]): string[][] {
  return items.filter((item) => lastMention(messages, item) < 0);
}

/** What a reply breaks of its turn's `expect`, or null when there is nothing to judge. */
export function brokenExpectations({ expect }: Turn, reply: string | null): string[] | null {
  if (!expect || !reply) return null;
  const { contains = [], excludes = [], maxWords } = expect;
  const words = maxWords === undefined ? 0 : countWords(reply);
  return [
    ...contains.filter((item) => !mentions(reply, item)).map((item) => `lacks ${nameOf(item)}`),
    ...excludes.filter((item) => mentions(reply, item)).map((item) => `holds ${nameOf(item)}`),
    ...(words > (maxWords ?? 0) ? [`has ${words} words, over the limit of ${maxWords}`] : []),
  ];
}

export function nameOf(alternatives: string[]): string {
  const quoted = alternatives.map((item) => `"${item}"`);
  return quoted.length > 2 ? `${quoted[0]} (or an alternative)` : quoted.join(" or ");
}
