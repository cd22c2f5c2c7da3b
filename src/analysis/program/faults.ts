// The five mistakes that a chat loop is most often written with, and how each shows in its requests.
import { withSystem } from "../../core/message.ts";
import type { Source } from "../../core/run/numbering.ts";
import type { Session } from "../../core/run/session.ts";
import { looseKey } from "../../core/run/seen-chat.ts";
import type { PlayedTurn } from "../../core/run/transcript.ts";

/** Each gives the index of the first request that shows its fault, or -1. */
const FINDERS = {
  "replies-not-stored": repliesNotStored,
  "question-sent-twice": questionSentTwice,
  "system-repeated": systemRepeated,
  "system-dropped": systemDropped,
  "sessions-mixed": sessionsMixed,
};

export type FaultName = keyof typeof FINDERS;

export function faultsOf(turns: PlayedTurn[]): { name: FaultName; shownBy: PlayedTurn }[] {
  return Object.entries(FINDERS).flatMap(([name, find]) => {
    const shownBy = turns[find(turns)];
    return shownBy ? { name: name as FaultName, shownBy } : [];
  });
}

/** Earlier questions are sent again, and never once in that chat does a reply follow one. */
function repliesNotStored(turns: PlayedTurn[]): number {
  const afterQuestions = turns.map(({ sources, sent, session, messagesBefore }) => {
    const messages = sent();
    // A program may ask with words of its own around the question, and store it without them.
    const lastAsked = session.history[messagesBefore - 2]?.content;
    const isEarlier = (source: Source): boolean =>
      typeof source === "number" ? source < messagesBefore : !!lastAsked?.includes(source.content);
    return sources().flatMap((source, at) =>
      messages[at]!.role === "user" && isEarlier(source) ? messages[at + 1]?.role : [],
    );
  });
  const sound = new Set(
    turns.flatMap(({ session }, at) => (afterQuestions[at]!.includes("assistant") ? session : [])),
  );
  return turns.findIndex(
    ({ session }, at) => afterQuestions[at]!.length > 0 && !sound.has(session),
  );
}

function questionSentTwice(turns: PlayedTurn[]): number {
  return turns.findIndex(
    ({ sources, messagesBefore }) => sources().filter((from) => from === messagesBefore).length > 1,
  );
}

/** Two different system messages are no fault: the second often holds a summary. */
function systemRepeated(turns: PlayedTurn[]): number {
  return turns.findIndex(({ system, sent }) => {
    const systems = withSystem(system, sent()).filter(({ role }) => role === "system");
    return new Set(systems.map(looseKey)).size < systems.length;
  });
}

/**
 * The system message stops being sent, and is not sent again in that chat. A single request with
 * neither it nor any history is taken for a side call, such as a request for a title.
 */
function systemDropped(turns: PlayedTurn[]): number {
  const hasSystem = ({ system, sent }: PlayedTurn): boolean =>
    system !== "" || sent().some(({ role }) => role === "system");
  return turns.findIndex((played, at) => {
    if (!played.turn.system || hasSystem(played)) return false;
    const later = turns.slice(at + 1).filter(({ session }) => session === played.session);
    return !later.some(hasSystem) && (later.length > 0 || played.sources().length > 1);
  });
}

/** A request holds a message that was said in another chat, and not in its own. */
function sessionsMixed(turns: PlayedTurn[]): number {
  const saidIn = new Map<string, Set<Session>>();
  return turns.findIndex(({ session, messagesBefore, sources }) => {
    for (const key of session.history.slice(messagesBefore, messagesBefore + 2).map(looseKey)) {
      saidIn.set(key, (saidIn.get(key) ?? new Set()).add(session));
    }
    return sources().some(
      (from) => typeof from !== "number" && saidIn.get(looseKey(from))?.has(session) === false,
    );
  });
}
