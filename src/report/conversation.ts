// One turn's view of its conversation: every message in order, and whether it was sent or dropped.
import { withSystem } from "../core/message.ts";
import type { Message } from "../core/message.ts";
import type { Run } from "../core/run/run.ts";
import { sizeIn } from "../core/run/sizes.ts";
import { placesSent, storedAt } from "../core/run/transcript.ts";
import type { PlayedTurn } from "../core/run/transcript.ts";
import { isStored } from "../core/scenario.ts";
import { excerpt } from "../core/words.ts";

export interface ListedMessage extends Message {
  status: "sent" | "dropped";
  /**
   * The turn in which it was said, from 1, or 0 for a greeting.
   * The system message, and one that a mode made, have none.
   */
  turn: number | null;
  tokens: number | null;
}

export function messagesAt(run: Run, turns: PlayedTurn[], index: number): ListedMessage[] {
  const played = turns[index]!;
  const stored = storedAt(played);
  const saidIn = turnsOfMessages(turns, played);
  const list = (
    said: Message,
    place: number | null,
    status: ListedMessage["status"],
  ): ListedMessage => {
    const turn = place === null ? null : place < played.messagesBefore ? saidIn[place]! : index + 1;
    return { status, ...said, turn, tokens: sizeIn(run.sizes, said) ?? null };
  };

  const places = placesSent(played);
  const wasSent = new Set(places);
  const listed = withSystem(played.system, []).map((said) => list(said, null, "sent"));
  let next = 0;
  const dropUpTo = (end: number): void => {
    for (; next < end; next++)
      if (!wasSent.has(next)) listed.push(list(stored[next]!, next, "dropped"));
  };
  played.sent().forEach((said, at) => {
    dropUpTo(places[at] ?? 0);
    listed.push(list(said, places[at] ?? null, "sent"));
  });
  dropUpTo(stored.length);
  return listed;
}

/** For each message of a turn's session, the number of the turn in which it was said. A greeting's is 0. */
export function turnsOfMessages(turns: PlayedTurn[], { session }: PlayedTurn): number[] {
  const own = turns.filter((other) => other.session === session);
  const greeting = Array<number>(own[0]?.messagesBefore ?? 0).fill(0);
  return greeting.concat(
    turns.flatMap(({ session: its, turn, record, arrived }, index) =>
      its === session && isStored(turn)
        ? Array<number>(arrived.length + (record.error ? 0 : 1)).fill(index + 1)
        : [],
    ),
  );
}

/** A long request names only this many of its parts. */
const MOST_PARTS = 12;

/** The sent or the dropped messages in a few words: "system, reply 1, turns 2 to 4, question 5". */
export function inBrief(messages: ListedMessage[], status: ListedMessage["status"]): string {
  const chosen = messages.filter((one) => one.status === status);
  const parts: (string | [from: number, to: number])[] = [];
  for (let at = 0; at < chosen.length; at++) {
    const { role, turn, content } = chosen[at]!;
    const [following, open] = [chosen[at + 1], parts.at(-1)];
    if (turn === null) parts.push(role === "system" ? role : `${role} "${excerpt(content, 30)}"`);
    else if (role === "user" && following?.turn === turn && following.role === "assistant") {
      if (Array.isArray(open) && open[1] === turn - 1) open[1] = turn;
      else parts.push([turn, turn]);
      at++;
    } else parts.push(`${role === "user" ? "question" : "reply"} ${turn}`);
  }
  const named = parts.map((part) => {
    if (typeof part === "string") return part;
    return part[0] === part[1] ? `turn ${part[0]}` : `turns ${part[0]} to ${part[1]}`;
  });
  const half = MOST_PARTS / 2;
  return (
    named.length > MOST_PARTS ? [...named.slice(0, half), "…", ...named.slice(-half)] : named
  ).join(", ");
}
