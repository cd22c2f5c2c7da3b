// Numbers that stand for texts, and for lists of them. They have 52 bits, so two different texts
// almost never share one. A cryptographic hash would take longer than the rest of working out a bill.
import { remembering } from "./recent.ts";

export const fingerprint = remembering((text) => {
  let low = 0;
  let high = 1;
  for (let at = 0; at < text.length; at += 2) {
    const second = at + 1 < text.length ? text.charCodeAt(at + 1) : 0;
    low = stir(low ^ (text.charCodeAt(at) << 16) ^ second);
    high = stir(high + low);
  }
  // The length goes in as an item of its own, so that no character can cancel it out.
  return extended(joined(low, high), text.length);
});

/** The fingerprint of a list, from that of the list so far and that of its next item. Never 0. */
export function extended(list: number, item: number): number {
  const low = stir(stir(list | 0) ^ item);
  return joined(low, stir(stir((list / 2 ** 32) | 0) ^ (item / 2 ** 32) ^ low));
}

function stir(bits: number): number {
  const product = Math.imul(bits + 1, 0x9e3779b1);
  return product ^ (product >>> 15);
}

function joined(low: number, high: number): number {
  return ((high >>> 12) + 1) * 2 ** 32 + (low >>> 0);
}
