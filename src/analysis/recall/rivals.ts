// Whether a reply puts forward another answer beside the item. "It is gate B12 and gate B21" holds
// B12, but has not remembered it. "It was moved from B21 to B12" has.
import { GUESSING, isChoice, isDoubted } from "./doubts.ts";
import { mentions, mentionsIn } from "./match.ts";
import type { Mention } from "./match.ts";
import { escaped } from "./spellings.ts";

const DAY = /\b(?:mon|tues|wednes|thurs|fri|satur|sun)day/gu;
const DAY_OR_NUMBER = /\d|day$/;
const SMALL_WORD = /^(?:an?|the|and|or|but|so|not|i|you|it|my|is|was|are|to|[io]n|at|for|with)$/;
const ASKS_FOR_SEVERAL = /\b(?:list|all|both|(?:which|what) (?:are|were|(?!does)\w{2,}[^s\W]s))\b/;
const OLD = /\b(?:first|original|initial|earlier|previous|before|old)(?:ly)?\b/;
const CHANGED = /\b(?:moved|changed|switched|updated|corrected|rescheduled|increased|went|now)\b/;
const PAST = /\b(?:was|said)\b/;
const MIX_UP_OR_SHARE = /\b(?:mix\w*|confus(?:e|ed|ing)|mistake|per)\b/;

/** `answers` holds every item of the check, because one right answer is no rival of another. */
export function hasRival(item: Mention, question: string, answers: string): boolean {
  if (ASKS_FOR_SEVERAL.test(question) && !GUESSING.test(question)) return false;
  // "He scored twice, so he got 4 goals" ends on another count.
  const sum = /\bso\b[^.]*\b(\d+) (\w+)/.exec(item.later);
  if (sum && question.includes(`how many ${sum[2]}`) && !mentions(answers, [sum[1]!])) return true;

  const kind = kindOf(item.words, question);
  const agrees = /^yes\b/.test(item.earlier);
  const offered = mentionsIn(question, kind).filter((one) => agrees || isChoice(one));
  return mentionsIn(item.earlier + item.words + item.later, kind).some((other) => {
    const { before, words, after, earlier } = other;
    if (words === item.words || SMALL_WORD.test(words) || mentions(answers, [words])) return false;
    const isLater = earlier.includes(item.before + item.words);
    const isAlike = nounOf(other) === nounOf(item);
    const replaces = isLater && isAlike && /\b(?:it|from)\b.* to \S*$/.test(before);
    if (replaces && CHANGED.test(before)) return !OLD.test(question) && !/ from\?/.test(question);
    const isExplained = [OLD, CHANGED, MIX_UP_OR_SHARE].some((why) => why.test(before + after));
    if (isExplained || isDoubted(other, "") || item.before.includes("actually")) return false;
    const [first, second] = isLater ? [item, other] : [other, item];
    if (isRange(first, second) || (isAlike && shareRole(first, second))) return true;
    // A value that the question offered is a rival anywhere, unless the reply puts it in the past.
    const isOffered = DAY_OR_NUMBER.test(words) && offered.some((one) => one.words === words);
    return isOffered && question.includes(nounOf(other)) && !PAST.test(before + after);
  });
}

/** What could take an item's place: a day, a value of its shape, or a word of the question. */
function kindOf(words: string, question: string): RegExp[] {
  if (words.search(DAY) === 0) return [DAY];
  const shape = escaped(words)
    .replace(/\b[a-z]+(?=-?\d)|(?<=\d)[a-z]\b/g, "[a-z]+")
    .replace(/\d+(?:\\\.\d+|st|nd|rd|th)?/g, "\\d+(?:\\.\\d+|st|nd|rd|th)?");
  if (/\d/.test(words)) return [new RegExp(shape, "gu")];
  const isOffered = question.includes(" or ") && question.includes(words);
  return isOffered ? question.match(/\p{L}+/gu)!.map((word) => new RegExp(word, "gu")) : [];
}

/** What a value counts or stands for: the "bags" of "3 bags", or the "exam" of "Monday: exam". */
function nounOf({ words, after }: Mention): string {
  const noun = (/^[\d.]+$/.test(words) ? /^:? ?([a-z%]+)/ : /^: ([a-z]+)/).exec(after)?.[1] ?? "";
  return noun.replace(SMALL_WORD, "");
}

/** A span of times or dates may be one answer, but "Monday to Thursday" and "10-12" are not. */
function isRange(first: Mention, { words }: Mention): boolean {
  const link = first.before.endsWith("between ") ? /^ and / : /^(?: ?- ?| to | through )\p{Sc}?/u;
  const isEstimate = Number(words) > Number(first.words) && !first.before.endsWith("from ");
  return (isEstimate || words.endsWith("day")) && !!first.after.split(link)[1]?.startsWith(words);
}

/** Two values share a role if they stand side by side, or if the same words lead up to both. */
function shareRole(first: Mention, second: Mention): boolean {
  const one = first.before.replace(DAY, "day").match(/\S+/g)?.slice(-5) ?? [];
  const two = second.before.replace(DAY, "day").match(/\S+/g) ?? [];
  const link = `^(?: \\w+)?(?:,|,? and) (?:${escaped(one.at(-1) ?? "")} )?\\p{Sc}?`;
  if (new RegExp(`${link}${escaped(second.words)}(?! is)`, "u").test(first.after)) return true;
  return one.length > 0 && two.slice(-Math.max(one.length, 2)).join() === one.join();
}
