// Ranks one session's exchanges against a question, by BM25.
import MiniSearch from "minisearch";
import { extended, fingerprint } from "../core/fingerprint.ts";
import { textOf } from "../core/message.ts";
import type { Exchange } from "../core/message.ts";
import { Recent, remembering } from "../core/recent.ts";
import { termsOf } from "./terms.ts";

/** MiniSearch takes time for every exchange that holds a term, so it ranks only the rarer terms. */
const MOST_HOLDERS = 50;

/** What MiniSearch multiplies a term's rarity by, when an exchange of usual length has it once. */
const USUAL_WEIGHT = 1.5;

/** Every mode that searches asks the same questions of the same history, so each is ranked once. */
const rankings = new Recent<number, Float64Array>(2 ** 20);
/** What a ranking takes besides its scores, counted in scores. */
const OVERHEAD = 64;

/** A question is indexed a turn after it is asked, and +mask has an exchange indexed again. */
const termsIn = remembering(termsOf);

export class ExchangeIndex {
  /** The history as it was last seen. Each key stands for its exchange and all before it. */
  readonly #seen: { exchange: Exchange; key: number }[] = [];
  readonly #indexed: { id: number; key: number; terms: string[] }[] = [];
  /** For each term, the places of the exchanges that hold it. */
  readonly #holders = new Map<string, number[]>();
  readonly #ranker = new MiniSearch({
    fields: ["terms"],
    stringifyField: (terms: string[]) => terms.join(" "),
    tokenize: (text) => text.split(" "),
  });

  /**
   * How well each exchange matches. One that shares no term with the question scores 0. Other modes
   * are given the same array, so it must not be changed.
   */
  scores(exchanges: readonly Exchange[], question: string): Float64Array {
    const key = extended(this.#see(exchanges), fingerprint(question));
    return (
      rankings.get(key) ?? rankings.add(key, this.#rank(question), exchanges.length + OVERHEAD)
    );
  }

  /** Gives the history's key. It mostly just grows, but +mask or an application may change it. */
  #see(exchanges: readonly Exchange[]): number {
    const seen = this.#seen;
    let same = 0;
    while (same < seen.length && seen[same]!.exchange === exchanges[same]) same++;
    seen.length = same;
    let key = seen.at(-1)?.key ?? 0;
    for (const exchange of exchanges.slice(same)) {
      key = extended(key, exchange.length);
      for (const one of exchange) key = extended(key, fingerprint(textOf(one)));
      seen.push({ exchange, key });
    }
    return key;
  }

  #rank(question: string): Float64Array {
    this.#catchUp();
    const scores = new Float64Array(this.#seen.length);
    for (const term of new Set(termsIn(question))) {
      const holders = this.#holders.get(term);
      if (!holders) continue;
      if (holders.length <= MOST_HOLDERS) {
        for (const { id, score } of this.#ranker.search(term)) scores[id]! += score;
      } else {
        const rarity = Math.log((scores.length + 1) / (holders.length + 0.5));
        for (const id of holders) scores[id]! += USUAL_WEIGHT * rarity;
      }
    }
    return scores;
  }

  #catchUp(): void {
    const [seen, indexed] = [this.#seen, this.#indexed];
    while (indexed.length > 0 && indexed.at(-1)!.key !== seen[indexed.length - 1]?.key) {
      const stale = indexed.pop()!;
      this.#ranker.remove(stale);
      for (const term of new Set(stale.terms)) this.#holders.get(term)!.pop();
    }
    for (const { exchange, key } of seen.slice(indexed.length)) {
      const terms = exchange.flatMap((one) => termsIn(textOf(one)));
      const added = { id: indexed.length, key, terms };
      indexed.push(added);
      this.#ranker.add(added);
      for (const term of new Set(terms)) {
        if (!this.#holders.has(term)) this.#holders.set(term, []);
        this.#holders.get(term)!.push(added.id);
      }
    }
  }
}
