// What reading a log gives: conversations that can be played, and the places of those that cannot.
import { LIMITS } from "../../core/limits.ts";
import type { Member, Skipped } from "../../core/set.ts";
import { figure } from "../../core/words.ts";

export type Found = Member | Skipped;

/** A conversation from a log, which may yet turn out to be one request of a longer one. */
export interface RequestLine extends Member {
  /** Whether the last message was logged apart from the rest, as the reply to them. */
  hasReplyBeside: boolean;
  /** The time that stands beside its messages. */
  timeMs: number | undefined;
}

/** Thrown for a conversation that cannot be played. The message becomes its `why`. */
export class Unplayable extends Error {}

export const TOO_LARGE = `it has over ${figure(LIMITS.conversationBytes)} bytes, which is the limit`;
export const TOO_DEEP = `it is nested over ${LIMITS.logNesting} deep, which is the limit`;
