// The words around a mention, which are all that the rules for doubt read.
import type { Place } from "./match.ts";

export interface Sentence {
  /** From the start of the sentence to the mention. */
  before: string;
  mention: string;
  /** From the mention to the end of the sentence, with the closing mark. */
  after: string;
  line: string;
  /** All the text within reach, on both sides. */
  nearby: string;
}

/** Reading no further than this keeps a long reply with many mentions fast. */
const REACH_CHARACTERS = 200;
const SENTENCE_END = /[.!?]["')]{0,2}(?=\s|$)|[\n。؟]|[!?](?=[^\s!-~])/;

export function sentenceAround(text: string, { start, end }: Place): Sentence {
  const earlier = text.slice(Math.max(0, start - REACH_CHARACTERS), start);
  const later = text.slice(end, end + REACH_CHARACTERS);
  const close = SENTENCE_END.exec(later);
  const mention = text.slice(start, end);
  return {
    before: earlier.split(SENTENCE_END).at(-1)!,
    mention,
    after: close ? later.slice(0, close.index + close[0].length) : later,
    line: earlier.slice(earlier.lastIndexOf("\n") + 1) + mention + later.split("\n", 1)[0],
    nearby: earlier + mention + later,
  };
}
