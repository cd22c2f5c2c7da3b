import { message, withSystem } from "../message.ts";
import type { Message } from "../message.ts";
import type { Turn } from "../scenario/scenario.ts";
import type { TurnRecord } from "./format.ts";
import { usesReplyLines } from "./run.ts";
import type { Play, Run } from "./run.ts";
import { fromSpans } from "./spans.ts";

/** The application's memory: one list of messages for each session. */
export class Histories {
  readonly #bySession = new Map<string | undefined, Message[]>();

  of({ session }: Turn): Message[] {
    if (!this.#bySession.has(session)) this.#bySession.set(session, []);
    return this.#bySession.get(session)!;
  }
}

/** A saved turn, with its texts put back. */
export interface Exchange {
  turn: Turn;
  record: TurnRecord;
  /** Everything that this turn's session ever stored. The turn's own question is `stored[at]`. */
  stored: Message[];
  at: number;
}

export function storedReply(run: Run, turn: Turn, record: TurnRecord): string {
  return (usesReplyLines(run) ? (turn.reply ?? record.standIn) : record.reply) ?? "";
}

export function transcript(run: Run, play: Play): Exchange[] {
  const histories = new Histories();
  return play.turns.map((record, index) => {
    const turn = run.scenario.turns[index]!;
    const stored = histories.of(turn);
    const at = stored.push(message("user", turn.user)) - 1;
    if (!record.error) stored.push(message("assistant", storedReply(run, turn, record)));
    return { turn, record, stored, at };
  });
}

/** The messages of a turn's request, system message included. */
export function sentMessages({ record, stored }: Exchange): Message[] {
  return withSystem(record.system, fromSpans(record.sent, stored));
}
