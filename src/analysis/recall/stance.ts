// Whether a reply states a `recall` item, or only denies it, asks about it or offers it as one
// possibility. The rule reads the English words around each mention. One plain statement is enough.
import { isAsked } from "./asked.ts";
import { isDenied, isTakenBack } from "./denied.ts";
import { mentions, placesOf } from "./match.ts";
import { plain } from "./plain.ts";
import { isOnePossibility } from "./possibilities.ts";
import { sentenceAround } from "./sentence.ts";

/** How a reply stands to one `recall` item. It is `doubted` if it is there but never stated. */
export type Stance = "stated" | "doubted" | "absent";

/** The 3 in "3. Pack a bag" only numbers a list. */
const LIST_NUMBER = /^[ \t]{0,8}(?:\d\d?[.)]|\*)(?: (?=\S)|(?<=\n\d\.)$)/gm;

/** These names are everyday words too, unless they have a capital and do not open a question. */
const NAME_OR_WORD = /^(?:Will|May|March|Mark|Bill|Hope|Grace|Rose|Pat|Sue)$/;

export function stanceOn(alternatives: string[], reply: string, question = ""): Stance {
  const meant = withoutLookalikes(reply, alternatives);
  const text = plain(meant);
  const sentences = placesOf(text, alternatives).map((place) => sentenceAround(text, place));
  // An item such as ``` has no place in a plain text.
  if (sentences.length === 0) return mentions(meant, alternatives) ? "stated" : "absent";

  // A long message usually ends with what it asks.
  const asked = plain(question.slice(-400));
  const isStated = sentences.some(
    (s) => !isDenied(s) && !isAsked(s) && !isOnePossibility(s, asked),
  );
  return isStated && !isTakenBack(sentences) ? "stated" : "doubted";
}

function withoutLookalikes(reply: string, alternatives: string[]): string {
  // In a reply of one line, the number may be the answer: "42. That is what you said."
  let meant = reply.includes("\n") ? reply.replace(LIST_NUMBER, "- ") : reply;
  for (const name of alternatives.filter((item) => NAME_OR_WORD.test(item))) {
    const asWord = new RegExp(
      `\\b(?:${name.toLowerCase()}|${name}(?= (?:I|you|we|it)\\b))\\b`,
      "g",
    );
    meant = meant.replace(asWord, "_");
  }
  return meant;
}
