// What +search, +quote and bestN share: a score for each exchange, and the order that it gives.
import Heap from "tinyqueue";
import type { Exchange, Message } from "../core/message.ts";
import type { ExchangeIndex } from "./exchange-index.ts";

/** Says how well each of the exchanges matches the question. */
export type Scorer = (exchanges: Exchange[], question: Message) => Promise<Float64Array>;

/** Its libraries are loaded by the first search. Importing them again would be slow in a large set. */
let loaded: { ExchangeIndex: typeof ExchangeIndex } | undefined;

/** It keeps an index for each session, which only saves indexing everything again on each turn. */
export function makeScorer(): Scorer {
  const indexes = new WeakMap<Message, ExchangeIndex>();
  return async (exchanges, question) => {
    // Sessions may share a greeting, so each is known by what its user said first.
    const key = (exchanges.find(hasQuestion) ?? exchanges[0])?.[0] ?? question;
    if (!indexes.has(key)) {
      loaded ??= await import("./exchange-index.ts");
      indexes.set(key, new loaded.ExchangeIndex());
    }
    return indexes.get(key)!.scores(exchanges, question.content);
  };
}

/** The places of the scores, highest first, and of two that are equal the newer first. */
export function* bestFirst(scores: Float64Array): Generator<number> {
  const matching: number[] = [];
  for (let at = scores.length - 1; at >= 0; at--) if (scores[at]! > 0) matching.push(at);
  // Only the first few are ever taken, so a heap spares sorting them all.
  const heap = new Heap(matching, (a, b) => scores[b]! - scores[a]! || b - a);
  while (heap.length > 0) yield heap.pop()!;
  for (let at = scores.length - 1; at >= 0; at--) if (scores[at] === 0) yield at;
}

/** An answer is often a turn or two from the words that lead to it: [0, 0, 10] → [2, 4, 10] */
export function sharedWithNeighbours(scores: Float64Array): Float64Array {
  const { length } = scores;
  const around = (at: number, distance: number): number =>
    (at >= distance ? scores[at - distance]! : 0) +
    (at + distance < length ? scores[at + distance]! : 0);
  const shared = new Float64Array(length);
  for (let at = 0; at < length; at++) {
    shared[at] = scores[at]! + 0.4 * around(at, 1) + 0.2 * around(at, 2);
  }
  return shared;
}

/** False of a greeting. */
export function hasQuestion(exchange: readonly { role: string }[]): boolean {
  return exchange.some(({ role }) => role === "user");
}
