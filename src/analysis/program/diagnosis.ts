// What a watched program does with its history, as far as its requests show.
import { sameMessage } from "../../core/message.ts";
import { requestsIn } from "../../core/run/rebuild.ts";
import type { Run } from "../../core/run/run.ts";
import type { Session } from "../../core/run/session.ts";
import { transcript } from "../../core/run/transcript.ts";
import type { PlayedTurn } from "../../core/run/transcript.ts";
import { faultsOf } from "./faults.ts";
import type { FaultName } from "./faults.ts";
import { matchesOf } from "./matches.ts";
import type { Match } from "./matches.ts";

export interface Diagnosis {
  /** The modes that pick the same questions and replies. The plainest is first. */
  windows: Match[];
  /** Whether its system text never changes. If it does, no built-in mode is an exact match. */
  hasOneSystemText: boolean;
  /** How many messages of its own, such as examples, open every request. */
  fixedMessages: number;
  /** Whether it sends messages that nobody said. No prediction includes those. */
  addsMessages: boolean;
  /** Whether it writes the earlier turns into one text, where no window can be seen. */
  pastesHistory: boolean;
  /** Its mistakes, each with the first turn that shows it, from 1. */
  faults: { name: FaultName; turn: number }[];
  /** Why requests failed, a line for each. They are not turns. */
  failures: string[];
  /** What was sent besides text: "tools", "images". */
  extras: string[];
  /** How many prompts the server counted only afterwards, because the program asked for no count. */
  countedLater: number;
}

export async function diagnose(run: Run): Promise<Diagnosis> {
  const turns = transcript(run, run.plays[0]!);
  const kept = turns.filter(({ turn }) => !turn.isAside);
  const requests = requestsIn(run);
  const [fixedMessages, pastesHistory] = [fixedOpening(kept), isPasted(kept)];
  return {
    windows: pastesHistory ? [] : await matchesOf(run, kept, fixedMessages),
    fixedMessages,
    addsMessages: kept.some(({ sources }) => sources().some((from) => typeof from !== "number")),
    pastesHistory,
    hasOneSystemText: hasOneSystemText(kept),
    faults: faultsOf(kept).map(({ name, shownBy }) => ({ name, turn: turns.indexOf(shownBy) + 1 })),
    failures: requests.flatMap(({ error }) => error ?? []),
    extras: [...new Set(requests.flatMap(({ extras = [] }) => extras))],
    countedLater: requests.filter(({ hash = "" }) => run.counts.has(hash)).length,
  };
}

/** The names of the modes that would have sent just those requests. */
export function exactMatches({ windows, hasOneSystemText, fixedMessages }: Diagnosis): string[] {
  return hasOneSystemText && fixedMessages === 0 ? windows.flatMap(({ names }) => names) : [];
}

function hasOneSystemText(turns: PlayedTurn[]): boolean {
  const opening = new Map<Session, string>();
  return turns.every(({ session, system, sent }) => {
    if (!opening.has(session)) opening.set(session, system);
    return system === opening.get(session) && sent().every(({ role }) => role !== "system");
  });
}

/** Counts the messages that nobody said in the chat, and that every request starts with. */
function fixedOpening(turns: PlayedTurn[]): number {
  const [first = [], ...others] = turns.map(({ sources }) => sources());
  const end = first.findIndex(
    (from, at) =>
      typeof from === "number" ||
      from.role === "system" ||
      others.some((sent) => !sameMessage(from, Object(sent[at]))),
  );
  return Math.max(0, end);
}

/** Every turn with a history has the reply before it inside its question or its system text. */
function isPasted(turns: PlayedTurn[]): boolean {
  const later = turns.filter(({ messagesBefore }) => messagesBefore > 0);
  return (
    later.length > 0 &&
    later.every(({ session, messagesBefore, system, arrived }) => {
      const reply = session.history[messagesBefore - 1]!.content.trim();
      return reply.length > 10 && `${system}\n${arrived[0]!.content}`.includes(reply);
    })
  );
}
