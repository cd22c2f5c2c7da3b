// Whether an English sentence denies the item that it mentions.
import type { Sentence } from "./sentence.ts";

/** A denial reaches to the end of its clause: "It is not Friday, but Thursday". */
const CLAUSE_END =
  /[,;—、]|: | - |\b(?:but|because|however|although|though|since|(?:and|as|so)(?= (?:i|you|your|it|we|the)\b))\b/;
const DENIAL =
  /n't\b|\b(?:not|no|never|neither|nor|none|nobody|nothing|cannot|unable|unsure|unaware|unclear|doubt|whether|instead of|rather than)\b/;
const DENIAL_AFTER =
  /^["']? (?:(?:is|was|are|were|does|did|has)(?:n't| not| never)|(?:is|was) (?:wrong|incorrect|unknown))\b/;

/** These hold a word of denial, but what follows them is still a fact. */
const NO_DENIAL = anyOf(
  /(?:n't|not|never) (?:worry|forget|forgotten|only|just|hesitate|be late|miss)\b/,
  /\bno (?:problem|worries|doubt)\b/,
  /\byou (?:can't|cannot|(?:do|should|must)(?:n't| not)) (?:like|eat|drink|stand)\b/,
);

/** "It is Thursday. Sorry, it is not Thursday." */
const TAKEN_BACK = /\b(?:(?:is|was|are|'s|'re) not|(?:is|was|are)n't) $/;

export function isDenied({ before, after }: Sentence): boolean {
  const clause = before.split(CLAUSE_END).at(-1)!;
  return DENIAL.test(clause.replace(NO_DENIAL, "")) || DENIAL_AFTER.test(after);
}

/** Whether a reply's last word on an item is a flat denial. */
export function isTakenBack(sentences: Sentence[]): boolean {
  const { before, mention } = sentences.at(-1)!;
  return TAKEN_BACK.test(before) && sentences.every((other) => other.mention === mention);
}

function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"), "g");
}
