// Whether a text mentions a fact: "Ravi" is in "**RAVI's** desk", but not in "gravity".
import type { Message } from "../../core/message.ts";
import { wordsIn } from "../../core/words.ts";
import { isWholeWord } from "./boundary.ts";
import { plain } from "./plain.ts";
import { spellingsOf } from "./spellings.ts";

export interface Place {
  start: number;
  end: number;
}

/** A stored message is searched again on every later turn that has a check. */
const plainTexts = new WeakMap<Message, string>();

/** True if the text mentions any of the alternatives. */
export function mentions(text: string, alternatives: string[]): boolean {
  return lastMention([{ role: "user", content: text }], alternatives) === 0;
}

/** The index of the newest message that mentions any of the alternatives, or -1. */
export function lastMention(messages: Message[], alternatives: string[]): number {
  const patterns = alternatives.map(patternOf);
  return messages.findLastIndex((searched) => {
    if (!plainTexts.has(searched)) plainTexts.set(searched, plain(searched.content));
    return patterns.some((pattern, at) =>
      pattern === null
        ? searched.content.includes(alternatives[at]!)
        : nextPlace(plainTexts.get(searched)!, pattern, 0) !== null,
    );
  });
}

/** Every place where a plain text mentions one of the alternatives. */
export function placesOf(plainText: string, alternatives: string[]): Place[] {
  const places: Place[] = [];
  for (const pattern of alternatives.map(patternOf)) {
    let place = pattern && nextPlace(plainText, pattern, 0);
    for (; place; place = nextPlace(plainText, pattern!, place.end)) places.push(place);
  }
  return places.sort((a, b) => a.start - b.start);
}

/** null for an item of nothing but emphasis marks, such as ```, which is looked for as it stands. */
function patternOf(item: string): RegExp | null {
  const plainItem = plain(item).trim();
  return plainItem === "" ? null : spellingsOf(plainItem);
}

function nextPlace(text: string, pattern: RegExp, from: number): Place | null {
  pattern.lastIndex = from;
  for (let found = pattern.exec(text); found; found = pattern.exec(text)) {
    const [start, end] = [found.index, pattern.lastIndex];
    if (isWholeWord(text, start, end)) return { start, end };
    // A whole mention may overlap this one, so the search moves on by a single character.
    pattern.lastIndex = start + (text.codePointAt(start)! > 0xffff ? 2 : 1);
  }
  return null;
}

export function countWords(text: string): number {
  return wordsIn(text.replace(/\b-\b/g, "")).length;
}
