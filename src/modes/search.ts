import MiniSearch from "minisearch";
import { eng } from "stopword";
import type { Message } from "../message.ts";

const segmenter = new Intl.Segmenter("en", { granularity: "word" });
const tooCommon = new Set(eng);
// Splitting text into words is the slow part, and each stored message is searched on every turn.
const wordsByMessage = new WeakMap<Message, string[]>();

/** The two dropped exchanges that best match the new message by BM25, if any match at all. */
export function searchDropped(history: Message[], kept: Set<Message>, next: Message): Message[] {
  const wanted = new Set(wordsOf(next));
  const index = new MiniSearch({
    fields: ["text"],
    tokenize: (text) => text.split(" "),
    processTerm: (word) => wanted.has(word) && word,
  });
  for (let start = 0; start < history.length; start += 2) {
    const exchange = history.slice(start, start + 2);
    if (exchange.every((earlier) => kept.has(earlier))) continue;
    index.add({ id: start, text: exchange.flatMap(wordsOf).join(" ") });
  }
  return index
    .search([...wanted].join(" "))
    .sort((a, b) => b.score - a.score || b.id - a.id)
    .slice(0, 2)
    .flatMap(({ id }) => history.slice(id, id + 2));
}

function wordsOf(source: Message): string[] {
  let words = wordsByMessage.get(source);
  if (!words) {
    words = [...segmenter.segment(source.content.toLowerCase())]
      .filter(({ isWordLike }) => isWordLike)
      .map(({ segment }) => segment.replace(/['’]s$/, ""))
      .filter((word) => !tooCommon.has(word));
    wordsByMessage.set(source, words);
  }
  return words;
}
