// A window chooses which earlier messages are sent again.
// In each example the history is three exchanges, u1 a1, u2 a2 and u3 a3, and the new message is u4.
import { messagesOf } from "../core/message.ts";
import type { Exchange, Message } from "../core/message.ts";

/** none → (nothing) */
export function none(): Message[] {
  return [];
}

/** all → u1 a1 u2 a2 u3 a3 */
export function all(history: Exchange[]): Message[] {
  return messagesOf(history);
}

/** pairs2 → u2 a2 u3 a3 */
export function pairs(history: Exchange[], n: number): Message[] {
  return messagesOf(newest(history, n));
}

/** last4 → a2 u3 a3, because u4 is one of the four */
export function last(history: Exchange[], n: number): Message[] {
  return newest(pairs(history, n), n - 1);
}

/** user-only → u1 u2 u3 */
export function userOnly(history: Exchange[]): Message[] {
  return messagesOf(history).filter(({ role }) => role === "user");
}

/** blocks2 → u1 a1 u2 a2 u3 a3, and one turn later u3 a3 u4 a4: it drops two exchanges at once */
export function blocks(history: Exchange[], n: number): Message[] {
  return pairs(history, n + (history.length % n));
}

/** What a window that counts tokens has to know. */
export interface Budget {
  /** These are sent whatever the window keeps, so they are paid for first. */
  pinned: Message[];
  size(message: Message): Promise<number>;
}

/** tokens130, with 40 tokens pinned and 20 in each message → u2 a2 u3 a3 */
export async function tokens(history: Exchange[], n: number, budget: Budget): Promise<Message[]> {
  const { pinned, size } = budget;
  if (history.length === 0) return [];
  let roomTokens = n;
  for (const message of pinned) roomTokens -= await size(message);

  let start = history.length;
  while (start > 0 && roomTokens > 0) {
    for (const message of history[start - 1]!) {
      if (!pinned.includes(message)) roomTokens -= await size(message);
    }
    if (roomTokens >= 0) start--;
  }
  return messagesOf(history.slice(start));
}

function newest<Item>(items: Item[], count: number): Item[] {
  // Not slice(-count): slice(-0) is the whole array.
  return items.slice(Math.max(0, items.length - count));
}
