import MiniSearch from "minisearch";
import { eng } from "stopword";
import { messagesOf } from "../core/message.ts";
import type { Message } from "../core/message.ts";
import { wordsIn } from "../core/words.ts";
import type { Draft } from "./remedies.ts";

const tooCommon = new Set(eng);

/** One session's dropped exchanges. Keeping it only saves indexing them all again on each turn. */
export class ExchangeIndex {
  readonly #index = new MiniSearch({ fields: ["text"], tokenize });

  /** Ranks the dropped exchanges against the question by BM25, and gives the best n. */
  bestDropped({ exchanges, kept, next }: Draft, n: number): Message[] {
    const isKept = new Set(kept);
    for (const [id, exchange] of exchanges.entries()) {
      const isDropped = exchange.some((message) => !isKept.has(message));
      if (isDropped === this.#index.has(id)) continue;
      const text = exchange.map(({ content }) => content).join("\n");
      this.#index[isDropped ? "add" : "remove"]({ id, text });
    }
    const best = this.#index
      .search([...new Set(tokenize(next.content))].join(" "))
      .sort((a, b) => b.score - a.score || b.id - a.id)
      .slice(0, n);
    return messagesOf(best.map(({ id }) => exchanges[id]!));
  }
}

function tokenize(text: string): string[] {
  return wordsIn(text.toLowerCase())
    .map((word) => word.replace(/['’]s$/, ""))
    .filter((word) => !tooCommon.has(word));
}
