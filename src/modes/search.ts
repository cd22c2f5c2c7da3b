import MiniSearch from "minisearch";
import { eng } from "stopword";
import type { Message } from "../message.ts";
import { wordsIn } from "../words.ts";

const tooCommon = new Set(eng);

/** Each session's index, by its first message. It only saves indexing everything on every turn. */
const indexes = new WeakMap<Message, MiniSearch>();

/** Ranks the dropped exchanges against the question by BM25, and returns up to two. */
export function searchDropped(history: Message[], kept: Set<Message>, next: Message): Message[] {
  if (!history[0]) return [];
  const index = indexes.get(history[0]) ?? new MiniSearch({ fields: ["text"], tokenize });
  indexes.set(history[0], index);

  for (let id = 0; id < history.length; id += 2) {
    const [question, reply] = [history[id]!, history[id + 1]!];
    const isDropped = !kept.has(question) || !kept.has(reply);
    if (isDropped === index.has(id)) continue;
    index[isDropped ? "add" : "remove"]({ id, text: `${question.content}\n${reply.content}` });
  }
  return index
    .search([...new Set(tokenize(next.content))].join(" "))
    .sort((a, b) => b.score - a.score || b.id - a.id)
    .slice(0, 2)
    .flatMap(({ id }) => history.slice(id, id + 2));
}

function tokenize(text: string): string[] {
  return wordsIn(text.toLowerCase())
    .map((word) => word.replace(/['’]s$/, ""))
    .filter((word) => !tooCommon.has(word));
}
