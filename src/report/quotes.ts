// Finds the words of a text that matter to a check, so that they can be marked or quoted.
import { mentions } from "../analysis/recall/match.ts";

export interface Span {
  start: number;
  end: number;
}

/** Where a text first holds each item, in order. Items match by value, so no search for letters would do. */
export function spansOf(text: string, items: string[][]): Span[] {
  const held = items.filter((item) => mentions(text, item));
  const words = held.length > 0 ? [...text.matchAll(/[^\s、。，]+/g)] : [];
  const slice = (first: number, last: number): Span => ({
    start: words[first]!.index,
    end: words[last]!.index + words[last]![0].length,
  });
  const spans = held.map((item) => {
    const holds = ({ start, end }: Span): boolean => mentions(text.slice(start, end), item);
    const last = firstThat(words.length - 1, (at) => holds(slice(0, at)));
    const { start, end } = slice(
      last - firstThat(last, (back) => holds(slice(last - back, last))),
      last,
    );
    return { start, end: start + text.slice(start, end).replace(/(?<=.)[.,;:!?"”)]+$/, "").length };
  });
  return spans
    .sort((a, b) => a.start - b.start)
    .filter(({ start }, at) => start >= (spans[at - 1]?.end ?? 0));
}

/** The first number from 0 to `most` that passes the test, found by a binary search. */
function firstThat(most: number, test: (at: number) => boolean): number {
  let [low, high] = [0, most];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

const LEAD_CHARACTERS = 12;
const ASKING_WORD = /^(what|which|where|when|that|this|your|have|does|tell|please|about|with)$/;

/**
 * A text from a few words before its first item, for a place that has room for one line. A reply
 * that lacks the items is quoted from where it takes up a word of the question.
 */
export function quoteFromFacts(text: string, items: string[][], question = ""): string {
  const line = text.replace(/\s+/g, " ").trim();
  const asked = (question.toLowerCase().match(/\p{L}{4,}/gu) ?? []).filter(
    (word) => !ASKING_WORD.test(word),
  );
  const askedItems = asked.slice(-12).map((word) => [word]);
  const [first] = [...spansOf(line, items), ...spansOf(line, askedItems)];
  if (!first || items.length === 0 || first.start <= 3 * LEAD_CHARACTERS) return line;
  const wordStart = line.indexOf(" ", first.start - LEAD_CHARACTERS) + 1;
  return `… ${line.slice(wordStart > 0 && wordStart <= first.start ? wordStart : first.start)}`;
}
