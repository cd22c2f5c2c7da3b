import type { Notify } from "./ui.ts";

/** Bad usage or a bad file: exit 2. The message says where the mistake is and what to do. */
export class UsageError extends Error {}

/** A mode threw, or returned something that cannot be sent. */
export class ModeError extends UsageError {
  readonly failure = "mode";
}

/**
 * - `overflow`: the prompt does not fit the context window.
 * - `refused`: the server turned this request down.
 * - `broken`: the server failed while answering.
 * - `unavailable`: the server or the model cannot be had, so no other request would work either.
 * - `unanswered`: a reply came, but it was empty or was stopped, so it cannot go into the history.
 */
export const FAILURES = ["overflow", "refused", "broken", "unavailable", "unanswered"] as const;
type Failure = (typeof FAILURES)[number];

/** A request got no usable answer: exit 1. */
export class ModelError extends Error {
  readonly failure: Failure;
  /** Set when asking again may work: the least time to wait first. */
  readonly retryAfterMs: number | undefined;

  constructor(failure: Failure, message: string, retryAfterMs?: number) {
    super(message);
    this.failure = failure;
    this.retryAfterMs = retryAfterMs;
  }
}

export function messageOf(error: unknown): string {
  return String(Object(error).message ?? error);
}

/** Gives undefined if the file that `read` looks at is missing or damaged. `notify` is told why. */
export function ifReadable<Value>(read: () => Value, notify?: Notify): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    notify?.(`Skipped: ${error.message}`);
    return undefined;
  }
}
