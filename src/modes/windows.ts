// A window chooses which earlier messages are sent again.
// In each example the history is u1 a1 u2 a2 u3 a3, and the new message is u4.
import type { Message } from "../message.ts";

/** none → (nothing) */
export function none(): Message[] {
  return [];
}

/** all → u1 a1 u2 a2 u3 a3 */
export function all(history: Message[]): Message[] {
  return history;
}

/** last4 → a2 u3 a3, because u4 is one of the four */
export function last(history: Message[], n: number): Message[] {
  return newest(history, n - 1);
}

/** pairs2 → u2 a2 u3 a3 */
export function pairs(history: Message[], n: number): Message[] {
  return newest(history, 2 * n);
}

/** user-only → u1 u2 u3 */
export function userOnly(history: Message[]): Message[] {
  return history.filter(({ role }) => role === "user");
}

/** blocks2 → u1 a1 u2 a2 u3 a3, and one turn later u3 a3 u4 a4: it drops two exchanges at once */
export function blocks(history: Message[], n: number): Message[] {
  const exchanges = history.length / 2;
  return exchanges < n ? history : pairs(history, n + (exchanges % n));
}

/** With room for 90 tokens, and 20 in each message → u2 a2 u3 a3 */
export async function tokens(
  history: Message[],
  roomTokens: number,
  size: (message: Message) => Promise<number>,
): Promise<Message[]> {
  let start = history.length;
  while (start > 0 && roomTokens > 0) {
    for (const earlier of history.slice(start - 2, start)) roomTokens -= await size(earlier);
    if (roomTokens >= 0) start -= 2;
  }
  return history.slice(start);
}

function newest(history: Message[], count: number): Message[] {
  // Not slice(-count): slice(-0) is the whole array.
  return history.slice(Math.max(0, history.length - count));
}
