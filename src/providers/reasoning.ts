// Tells reasoning that a server left in a reply from a reply that only mentions its tags.
import type { Piece } from "./protocol.ts";

/** The tags that open and close reasoning, in each family of models. */
const TAGS: [opening: RegExp, closing: RegExp][] = [
  [/<think>/, /<\/think>/],
  [/<thinking>/, /<\/thinking>/],
  [/<thought>/, /<\/thought>/],
  [/<reasoning>/, /<\/reasoning>/],
  [/\[THINK\]/, /\[\/THINK\]/],
  [/◁think▷/, /◁\/think▷/],
  // These are gpt-oss's. Servers differ in how much of the second they pass on.
  [
    /<\|channel\|>analysis<\|message\|>/,
    /(<\|end\|>\s*)?(<\|start\|>)?(assistant)?(<\|channel\|>)?final<\|message\|>/,
  ],
];

const unquoted = ({ source }: RegExp): RegExp =>
  new RegExp(`(?<![\`"'])${source}|${source}(?![\`"'])`, "g");
const MARKERS = TAGS.map(([opening, closing]) => ({
  atStart: new RegExp(`^\\s*${opening.source}`),
  atEnd: new RegExp(`${closing.source}\\s*$`),
  openings: unquoted(opening),
  closings: unquoted(closing),
}));
/** A server that leaves gpt-oss's tags in may leave the one after the answer, too. */
const END_OF_ANSWER = /<\|(return|end)\|>\s*$/;
/** What follows a tag in mid-sentence: punctuation, or a word in lower case. */
const CONTINUES = /^([.,;:!?)\]。，]| +\p{Ll})/u;
/** These scripts put no space around a word. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u;

export interface Split extends Piece {
  /** Whether the reasoning had no opening tag, because the model's prompt ends with one. */
  isUnopened: boolean;
  /** Whether the text would be split otherwise, if the model were known to open in reasoning. */
  isInDoubt: boolean;
}

/**
 *   <think>Hm.</think>Yes.      reasoning, then the answer
 *   <think>Hm, is it            reasoning that never ended
 *   Hm.</think>Yes.             reasoning, then the answer
 *   It ends at </think>.        all of it is the answer
 *   <think> is a tag.           all of it is the answer
 *
 * The last is known only once the reply `hasEnded`. Until then, a closing tag may yet come.
 * If the model `opensInReasoning`, a reply is read as though it had the opening tag.
 */
export function splitReasoning(
  content: string,
  hasEnded: boolean,
  opensInReasoning = false,
): Split {
  const opened = MARKERS.find(({ atStart }) => atStart.test(content));
  const body = opened ? content.replace(opened.atStart, "") : content;
  const tags = (opened ? [opened] : MARKERS)
    .flatMap(({ openings, closings }) =>
      [...body.matchAll(closings)].map(({ index, 0: tag }) => ({
        openings,
        before: body.slice(0, index),
        after: body.slice(index + tag.length),
      })),
    )
    .sort((a, b) => a.before.length - b.before.length);
  const ending = tags.find(({ before, after }) => !isMention(before, after));
  const isAboutTags =
    (hasEnded || tags.length > 0) &&
    [body, ...tags.map(({ after }) => after)].every((rest) => CONTINUES.test(rest));
  const mayBeOpen = !opened && body.trim() !== "" && (!hasEnded || tags.length > 0);
  const isOpen = opened ? !isAboutTags : mayBeOpen && opensInReasoning;
  // A pair of tags in the middle of a reply is an example.
  const isExample = !opened && ending && ending.before.search(ending.openings) >= 0;
  if (!isOpen && (!ending || isExample)) {
    return { text: content.trim(), reasoning: "", isUnopened: false, isInDoubt: mayBeOpen };
  }
  const { before = body, after = "" } = ending ?? tags[0] ?? {};
  const reasoning = before.trim();
  const text = after.replace(END_OF_ANSWER, "").trim();
  return { text, reasoning, isUnopened: !opened && reasoning !== "", isInDoubt: false };
}

export function endsWithClosingTag(content: string): boolean {
  return MARKERS.some(({ atEnd }) => atEnd.test(content));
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
