// Puts the texts back into a play's saved turns, for whatever reads them.
import { named, replyMessage } from "../message.ts";
import type { Message } from "../message.ts";
import type { Reply } from "../reply.ts";
import { isStored } from "../scenario.ts";
import type { Turn } from "../scenario.ts";
import type { SummaryRequest, TurnRecord } from "./format.ts";
import type { Source } from "./numbering.ts";
import { errorOf, numberingOf, takesReplyLine } from "./run.ts";
import type { Play, Run } from "./run.ts";
import { arrivalsOf, Sessions } from "./session.ts";
import type { Session } from "./session.ts";

export interface PlayedTurn {
  turn: Turn;
  record: TurnRecord;
  error: TurnRecord["error"];
  /** The turn's session as it was when the play ended. */
  session: Session;
  /** How many of that session's exchanges, and how many of its messages, came before this turn. */
  exchangesBefore: number;
  messagesBefore: number;
  /** What came with this turn: in a plain chat, one user message. */
  arrived: Message[];
  /** The system text that was sent, or "". */
  system: string;
  /** The scenario's, before a mode added to it. */
  ownSystem: string;
  /** Where the other messages came from. They are unpacked on demand, since they can be many. */
  sources(): Source[];
  sent(): Message[];
  /** False if its session was never sent a message of the mode's own making. */
  mayHaveMadeUp: boolean;
  /** Missing when the request failed, or was never made. */
  reply: Reply | undefined;
  summaries: SummaryRequest[];
}

export function transcript(
  run: Run,
  play: Play,
  sessions = new Sessions(run.scenario.greeting),
): PlayedTurn[] {
  return play.turns.map((record, index) => {
    const turn = run.scenario.turns[index]!;
    const session = sessions.of(turn);
    const { exchanges, history } = session;
    const arrived = arrivalsOf(turn);
    const request = record.requests.findLast((made) => made.purpose === "reply");
    const sources = (): Source[] => (request ? numberingOf(play, turn).unpack(request) : []);
    const messagesBefore = history.length;
    const messageAt = (place: number): Message =>
      place < messagesBefore ? history[place]! : arrived[place - messagesBefore]!;
    const played: PlayedTurn = {
      turn,
      record,
      error: errorOf(record),
      session,
      exchangesBefore: exchanges.length,
      messagesBefore,
      arrived,
      system: request?.system ?? "",
      ownSystem: turn.system ?? run.scenario.system,
      sources,
      sent: () => sources().map((from) => (typeof from === "number" ? messageAt(from) : from)),
      mayHaveMadeUp: numberingOf(play, turn).hasMadeUp,
      reply: request?.reply,
      summaries: record.requests.filter((made) => made.purpose === "summary"),
    };
    if (!record.error && isStored(turn))
      session.store([...arrived, storedReply(run, turn, record, played.reply)], turn);
    return played;
  });
}

/** The reply that the history takes: the model's own, or the scenario's. */
export function storedReply(run: Run, turn: Turn, { standIn }: TurnRecord, reply?: Reply): Message {
  const text = takesReplyLine(run, turn) ? (turn.reply ?? standIn) : reply?.text;
  return named(replyMessage(text ?? "", turn.calls), turn.replyName);
}

/** What the session had stored when a turn was played, and last the turn's own messages. */
export function storedAt({ session, messagesBefore, arrived }: PlayedTurn): Message[] {
  return [...session.history.slice(0, messagesBefore), ...arrived];
}

/**
 * The place in `storedAt` of each message that was sent, or null for one that a mode made up.
 * A question with something put in front of it, as by +quote, is still that question.
 */
export function placesSent(played: PlayedTurn): (number | null)[] {
  const sources = played.sources();
  return sources.map((source) => {
    if (typeof source === "number") return source;
    if (source.role !== "user" || !source.content.endsWith(played.turn.user)) return null;
    const asked = storedAt(played).findLastIndex(({ role }) => role === "user");
    return sources.includes(asked) ? null : asked;
  });
}
