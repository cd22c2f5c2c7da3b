// One turn's view of its conversation: every message in order, and whether it was sent or dropped.
import { withSystem } from "../core/message.ts";
import type { Message } from "../core/message.ts";
import type { Run } from "../core/run/run.ts";
import { storedAt } from "../core/run/transcript.ts";
import type { PlayedTurn } from "../core/run/transcript.ts";

export interface ListedMessage extends Message {
  status: "sent" | "dropped";
  /** The turn in which it was said, from 1. The system message, and one that a mode made, have none. */
  turn: number | null;
  tokens: number | null;
}

export function messagesAt(run: Run, turns: PlayedTurn[], index: number): ListedMessage[] {
  const played = turns[index]!;
  const stored = storedAt(played);
  const saidIn = turnsOfMessages(turns, played);
  const list = (item: Message, status: ListedMessage["status"], place?: number): ListedMessage => ({
    status,
    role: item.role,
    turn: place === undefined ? null : saidIn[place]!,
    tokens: run.sizes[item.role].get(item.content) ?? null,
    content: item.content,
  });

  const sources = played.sources();
  const wasSent = new Set(sources);
  const listed = withSystem(played.system, []).map((item) => list(item, "sent"));
  let next = 0;
  const dropUpTo = (end: number): void => {
    for (; next < end; next++)
      if (!wasSent.has(next)) listed.push(list(stored[next]!, "dropped", next));
  };
  for (const source of sources) {
    if (typeof source === "number") dropUpTo(source);
    listed.push(
      typeof source === "number" ? list(stored[source]!, "sent", source) : list(source, "sent"),
    );
  }
  dropUpTo(stored.length);
  return listed;
}

/** For each message of a turn's session, the number of the turn in which it was said. */
export function turnsOfMessages(turns: PlayedTurn[], { session }: PlayedTurn): number[] {
  return turns.flatMap((other, index) =>
    other.session === session
      ? (session.exchanges[other.exchangesBefore] ?? [other.next]).map(() => index + 1)
      : [],
  );
}
