// Whether a sentence asks about the item that it mentions, as "Are you Ravi?" does.
import type { Sentence } from "./sentence.ts";

const QUESTION_WORD = "what|who|how|why|when|where|which";
const AUXILIARY = "am|is|are|was|were|do|does|did|can|could|will|would|shall|should|may|have|has";
const OPENS_QUESTION = new RegExp(
  `(?:^|[,;:—-])\\W{0,3}(?:(?:and|but|or|so) )?(?:${QUESTION_WORD}|(?:${AUXILIARY})(?:n?'t)?)\\b`,
);
const ADDRESSES_READER =
  /\b(?:help|assist|else|do for|how are|(?:would|do) you (?:like|need))\b[^,]*, $/;
const QUESTION_TAG = /(?:, | - |—)(?:right|correct|yes|no|remember|ok|okay|\w+n't \w+)\?$/;

export function isAsked({ before, after }: Sentence): boolean {
  if (!/[?؟]["')]{0,2}$/.test(after)) return false;
  // In "You are Ravi, right?" and "Hello Ravi, how are you?", the question comes after the item.
  if (!OPENS_QUESTION.test(before)) return !QUESTION_TAG.test(after) && !OPENS_QUESTION.test(after);
  // In "How can I help you, Ravi?", the item is the name of the person who is asked.
  return !(ADDRESSES_READER.test(before) && after.startsWith("?"));
}
