// A prompt mostly opens as the last one did, so work on a long chat need only start where they part.
import { sameMessage } from "./message.ts";
import type { Message } from "./message.ts";

/** How many messages both lists open with: [u1, a1, u2] and [u1, a1, u3] → 2 */
export function sharedStart(one: readonly Message[], other: readonly Message[] = []): number {
  const most = Math.min(one.length, other.length);
  let shared = 0;
  while (
    shared < most &&
    (one[shared] === other[shared] || sameMessage(one[shared], other[shared]))
  )
    shared++;
  return shared;
}

/** Adds up a figure for each message of a prompt. It may depend on that message and the next alone. */
export function summing(
  figureOf: (sent: Message, following?: Message) => number,
): (messages: readonly Message[]) => number {
  const last: Message[] = [];
  const sums = [0];
  return (messages) => {
    last.length = Math.max(0, sharedStart(messages, last) - 1);
    for (let at = last.length; at < messages.length; at++) {
      sums[at + 1] = sums[at]! + figureOf(messages[at]!, messages[at + 1]);
      last.push(messages[at]!);
    }
    return sums[messages.length]!;
  };
}
