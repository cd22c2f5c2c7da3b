// Whether a text mentions a fact: "Ravi" is in "**RAVI's** desk", but not in "gravity".
import type { Message } from "../message.ts";
import { wordsIn } from "../words.ts";

/** A letter or digit of a script that puts spaces between words. 東京 needs no space around it. */
const WORD = String.raw`(?![\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{scx=Hang}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmr}\p{sc=Mymr}])[\p{L}\p{M}\p{N}]`;
const IS_WORD = new RegExp(`^${WORD}`, "u");
const WORD_BEFORE = new RegExp(`${WORD}$`, "u");

/** A stored message is searched again on every later turn that has a check. */
const plainTexts = new WeakMap<Message, string>();

/** True if the text mentions any of the alternatives. */
export function mentions(text: string, alternatives: string[]): boolean {
  return lastMention([{ role: "user", content: text }], alternatives) === 0;
}

/** The index of the newest message that mentions any of the alternatives, or -1. */
export function lastMention(messages: Message[], alternatives: string[]): number {
  const wanted = alternatives.map((item) => plain(item).trim());
  return messages.findLastIndex((searched) => {
    if (!plainTexts.has(searched)) plainTexts.set(searched, plain(searched.content));
    // An item of nothing but emphasis marks, such as ```, is looked for as it stands.
    return wanted.some((item, at) =>
      item === ""
        ? searched.content.includes(alternatives[at]!)
        : holds(plainTexts.get(searched)!, item),
    );
  });
}

function holds(text: string, item: string): boolean {
  for (let at = text.indexOf(item); at >= 0; at = text.indexOf(item, at + 1)) {
    const before = text.slice(Math.max(0, at - 2), at);
    const after = text.slice(at + item.length, at + item.length + 2);
    if (!runsOn(before, item) && !runsOn(item, after)) return true;
  }
  return false;
}

/** Whether a word, or a name or number such as C++ or 1,969, carries on from `left` into `right`. */
function runsOn(left: string, right: string): boolean {
  if (WORD_BEFORE.test(left.slice(-2)) && IS_WORD.test(right)) return true;
  return /\d[.,]\0\d|\d\0[.,]\d|[a-z]\0(\+\+|#)/.test(`${left.slice(-2)}\0${right.slice(0, 2)}`);
}

function plain(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[‘’ʼ]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[‐–]/g, "-")
    .replace(/(?<!\d)[*`]|[*`](?!\d)/g, "")
    .replace(/\s+/g, " ");
}

export function countWords(text: string): number {
  return wordsIn(text.replace(/\b-\b/g, "")).length;
}
