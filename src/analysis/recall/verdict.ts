// Judges a checked turn. Whether its facts were sent and whether they are in the reply are asked
// apart, because the first tests the mode and the second tests the model.
import { withSystem } from "../../core/message.ts";
import type { Reply } from "../../core/reply.ts";
import { storedAt } from "../../core/run/transcript.ts";
import type { PlayedTurn } from "../../core/run/transcript.ts";
import type { Turn } from "../../core/scenario.ts";
import { countWords, mentions } from "./match.ts";
import { factsWereSent, unmentioned } from "./sent.ts";
import { stanceOn } from "./stance.ts";

export type Recall =
  "remembered" | "missed" | "guessed" | "forgot" | "unclear" | "no-reply" | "never-said";

export interface RecallResult {
  /** Whether the request held the turn's `evidence`, or every `recall` item. null if it has neither. */
  factsSent: boolean | null;
  /** null when there is nothing to check, or no model was asked. */
  recall: Recall | null;
  /** Items that nobody said, so that no mode could have sent them. */
  neverSaid: string[];
  /** Items that the question itself holds, so that finding them proves nothing. */
  givenAway: string[];
}

export function judgeRecall(played: PlayedTurn, turns: PlayedTurn[]): RecallResult {
  const { turn, system, sent, reply } = played;
  const items = turn.recall ?? [];
  const factsSent = factsWereSent(played, turns);
  // Evidence may hold the answer in other words.
  const unsent =
    factsSent === false && !turn.evidence ? unmentioned(items, withSystem(system, sent())) : [];
  const neverSaid = unsent.length > 0 ? unmentioned(unsent, storedAt(played)) : [];

  let recall: Recall | null = null;
  if (played.error) recall = "no-reply";
  else if (turn.recall && reply?.text) {
    recall = neverSaid.length > 0 ? "never-said" : verdictOn(turn, factsSent!, reply);
  }
  return {
    factsSent,
    recall,
    neverSaid: neverSaid.map(nameOf),
    givenAway: items.filter((item) => mentions(turn.user, item)).map(nameOf),
  };
}

function verdictOn(turn: Turn, factsSent: boolean, { text, cutBy }: Reply): Recall {
  const items = turn.recall ?? [];
  const stances = items.map((item) => stanceOn(item, text ?? "", turn.user, items));
  if (stances.includes("absent")) {
    if (!factsSent) return "forgot";
    // The model had the facts, and might have come to them if it had been left to finish.
    return cutBy ? "unclear" : "missed";
  }
  if (stances.includes("doubted")) return "unclear";
  return factsSent ? "remembered" : "guessed";
}

/** What a reply breaks of its turn's `expect`, or null when that cannot be told. */
export function brokenExpectations({ turn, error, reply }: PlayedTurn): string[] | null {
  const text = reply?.text;
  if (!turn.expect || !text || error) return null;
  const { contains = [], excludes = [], maxWords } = turn.expect;
  const words = maxWords === undefined ? 0 : countWords(text);
  const lacking = contains.filter((item) => !mentions(text, item));
  const excess = [
    ...excludes.filter((item) => mentions(text, item)).map((item) => `holds ${nameOf(item)}`),
    ...(words > (maxWords ?? 0) ? [`has ${words} words, over the limit of ${maxWords}`] : []),
  ];
  // What a cut reply lacks might still have come.
  if (reply.cutBy && lacking.length > 0) return excess.length > 0 ? excess : null;
  return [...lacking.map((item) => `lacks ${nameOf(item)}`), ...excess];
}

export function nameOf(alternatives: string[]): string {
  const quoted = alternatives.map((item) => `"${item}"`);
  return quoted.length > 2 ? `${quoted[0]} (or an alternative)` : quoted.join(" or ");
}
