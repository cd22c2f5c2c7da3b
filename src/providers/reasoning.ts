// Tells reasoning that a server left in a reply from a reply that only mentions its tags.
import type { Piece } from "./protocol.ts";

const OPENING = /^\s*<think>/;
const CLOSING = "</think>";
const UNQUOTED_OPENING = /<think>(?![`"'])/;
const UNQUOTED_CLOSING = /(?<![`"'])<\/think>|<\/think>(?![`"'])/g;
/** What follows a tag in mid-sentence: punctuation, or a word in lower case. */
const CONTINUES = /^([.,;:!?)\]。，]| +\p{Ll})/u;
/** These scripts put no space around a word. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u;

export interface Split extends Piece {
  /** Whether the reasoning had no opening tag, because the model's prompt ends with one. */
  isUnopened: boolean;
}

/**
 *   <think>Hm.</think>Yes.      reasoning, then the answer
 *   <think>Hm, is it            reasoning that never ended
 *   Hm.</think>Yes.             reasoning, then the answer
 *   It ends at </think>.        all of it is the answer
 *   <think> is a tag.           all of it is the answer
 *
 * The last is known only once the reply `hasEnded`. Until then, a closing tag may yet come.
 */
export function splitReasoning(content: string, hasEnded: boolean): Split {
  const opening = OPENING.exec(content)?.[0] ?? "";
  const body = content.slice(opening.length);
  const tags = [...body.matchAll(UNQUOTED_CLOSING)].map(({ index }) => index);
  const after = (at: number): string => body.slice(at + CLOSING.length);
  const ending = tags.find((at) => !isMention(body.slice(0, at), after(at)));
  const isAboutTags =
    (hasEnded || tags.length > 0) &&
    [body, ...tags.map(after)].every((rest) => CONTINUES.test(rest));
  const end = opening && !isAboutTags ? (ending ?? tags[0] ?? body.length) : ending;
  // A pair of tags in the middle of a reply is an example.
  if (end === undefined || (!opening && UNQUOTED_OPENING.test(body.slice(0, end)))) {
    return { text: content.trim(), reasoning: "", isUnopened: false };
  }
  const reasoning = body.slice(0, end).trim();
  const text = after(end).trim();
  return { text, reasoning, isUnopened: !opening && reasoning !== "" };
}

/** A tag that ends reasoning stands between two sentences. A mention is in one, or in code. */
function isMention(before: string, after: string): boolean {
  const line = before.slice(before.lastIndexOf("\n") + 1);
  const isOdd = (marks: RegExpMatchArray | null): boolean => (marks?.length ?? 0) % 2 === 1;
  const isInCode =
    isOdd(before.match(/^[ \t>]*(```|~~~)/gm)) ||
    isOdd(line.match(/`+/g)) ||
    /^( {4}|\t)/.test(line);
  const isQuoted = /["'“‘«「*_>([{/|=]$/.test(line) && !/^\r?\n/.test(after);
  const isIntroduced = /[^.!?。\s] +$|^\s*\d+\. $/.test(line) || /[:：]$/.test(before.trimEnd());
  const isContinued = CONTINUES.test(after);
  const isBetweenLetters = UNSPACED.test(before.slice(-1)) && UNSPACED.test(after.slice(0, 1));
  return isInCode || isQuoted || isIntroduced || isContinued || isBetweenLetters;
}
