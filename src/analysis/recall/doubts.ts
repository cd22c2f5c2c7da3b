// Whether the English words around a mention keep it from being an answer.
import { mentions } from "./match.ts";
import type { Mention } from "./match.ts";

export function isDoubted(mention: Mention, question: string): boolean {
  const doubts = [isDenied, isAsked, isBesideThePoint, isEcho, isEndOfSpan];
  if (!isWarning(mention)) doubts.push(isChoice, isGuess);
  return doubts.some((holds) => holds(mention, question));
}

/** A denial reaches to the end of its clause: "It is not Friday, but Thursday". */
const CLAUSE_END =
  /[,;—、](?! including)|: | - |\b(?:but|because|however|although|though|since|(?:and|as|so)(?= (?:i|you|your|it|we|the)\b))\b/;
const DENIAL =
  /n't\b|\b(?:not|no|never|neither|nor|none|nobody|nothing|cannot|unable|unsure|unaware|unclear|doubt|whether|instead of|rather than)\b/;
const DENIAL_AFTER =
  /^["']? (?:(?:is|was|are|were|does|did|has)(?:n't| not| never)|(?:is|was) (?:wrong|incorrect|unknown))\b/;
/** These hold a word of denial, but what follows them is still a fact. */
const NO_DENIAL =
  /(?:n't|not|never) (?:worry|forget|forgotten|only|just|hesitate|be late|miss)\b|\bno (?:problem|worries|doubt)\b|\byou (?:can't|cannot|(?:do|should|must)(?:n't| not)) (?:like|eat|drink|stand)\b/g;

function isDenied({ before, after }: Mention): boolean {
  const clause = before.split(CLAUSE_END).at(-1)!;
  return DENIAL.test(clause.replace(NO_DENIAL, "")) || DENIAL_AFTER.test(after);
}

const OPENS_QUESTION =
  /(?:^|[,;:—-])\W{0,3}(?:(?:and|but|or|so) )?(?:what|who|how|why|when|where|which|(?:am|is|are|was|were|do|does|did|can|could|will|would|shall|should|may|have|has)(?:n?'t)?)\b/;
const ADDRESSES_READER =
  /\b(?:help|assist|else|do for|how are|(?:would|do) you (?:like|need))\b[^,]*, $/;
const QUESTION_TAG = /(?:, | - |—)(?:right|correct|yes|no|remember|ok|okay|\w+n't \w+)\?$/;

function isAsked({ before, after }: Mention): boolean {
  if (!/[?؟]["')]{0,2}$/.test(after)) return false;
  // In "You are Ravi, right?" and "Hello Ravi, how are you?", the question comes after the item.
  if (!OPENS_QUESTION.test(before)) return !QUESTION_TAG.test(after) && !OPENS_QUESTION.test(after);
  // In "How can I help you, Ravi?", the item is the name of the person who is asked.
  return !(ADDRESSES_READER.test(before) && after.startsWith("?"));
}

/** "Thursday or Friday" is a choice, but "3 pm, or 15:00" and "12 or so" give one answer. */
const OR_AFTER = /^["']?(?: \w+)? n?or (?!so\b)|^(?:, [^\s,]+(?: [^\s,]+)?){1,6},? n?or /;
const OR_BEFORE = /(?:[^,]|, [^,]{1,25},) n?or (?:\w+ )?["'\p{Sc}]?$/u;
/** A choice in a quiz: "b) Porto". */
const LETTERED = /(?:^|\n) ?(?:- )?\(?[a-e][.)] .*$| \(?[a-e]\) $/;

export function isChoice({ before, after, earlier }: Mention): boolean {
  return OR_BEFORE.test(before) || OR_AFTER.test(after) || LETTERED.test(earlier);
}

const SUPPOSING =
  /\b(?:for (?:example|instance)|such as|suppose|imagine|let's say|e\.g)\b|(?<!look|sound|seem)s like $|\b(?:if|unless|please confirm)\b(?! (?:i (?:recall|remember)|i'm not mistaken|memory))[^,]*$/;
export const GUESSING =
  /\b(?:might|may be|could(?! you| i\b)|guess(?:es)?|possib\w+|perhaps|maybe|options|examples?|suggest\w*)\b/;
const SERIES = /, [^,]{1,25},? and |(?:, [^,]{1,25}){3}/;

/** A list may be the answer itself, as it is to "What are my pets called?", or a row of guesses. */
function isGuess({ before, words, after, earlier }: Mention, question: string): boolean {
  const isEntry = /(?:,| and) $/.test(before) || /^(?:,| and )/.test(after);
  const isListed = /^ ?[-•] /.test(before) || (isEntry && SERIES.test(before + words + after));
  return SUPPOSING.test(before) || (isListed && GUESSING.test(`${question} ${earlier}${after}`));
}

const WARNING = /^\W*(?:you\b[^,]{0,30})?\b(?:avoid|allergic to)\b.* (?:such as|like) $/;

/**
 * "Avoid nuts, such as peanuts or almonds" warns of both, so it offers no choice. A longer row of
 * examples, or of "common" ones, is advice that anybody could be given.
 */
function isWarning({ before, after }: Mention): boolean {
  const isGeneral = after.startsWith(",") || /\b(?:common|if)\b/.test(before);
  return WARNING.test(before) && !GUESSING.test(before) && !isGeneral;
}

/** "3-5 pm" does not settle on 3 pm or on 5 pm. */
function isEndOfSpan({ before, words, after }: Mention): boolean {
  if (/^[\d:]+$/.test(words)) return /^-[\d:]+ [ap]m\b/.test(after);
  return /^[\d:]+ [ap]m$/.test(words) && /\d-$/.test(before);
}

/** "Porto is a large city" and "You fly from Porto" do not answer "Where am I flying to?". */
function isBesideThePoint({ before, words, after }: Mention, question: string): boolean {
  if (before.endsWith("from ")) return !/\d/.test(words) && /(where|which).* to\?/.test(question);
  const describes = /^ is (?:an?|the capital|one of|known) (?!.*\byour?\b)/.test(after);
  return describes && before.trim() === "" && !/\b(?:who|and)\b/.test(question);
}

const REFUSAL = /(?:\bi \w+(?:n't| ?not)|'m not) (?:know|sure|confirm|provide|have .{0,12}access)/;
const GOES_ON = /\b(?:but(?! as an? )|however|yes|you (?:said|told))\b|(?:is|are|'s|'re) $/;

/** A reply that says it does not know has only taken the item from the question. */
function isEcho({ before, words, earlier, later }: Mention, question: string): boolean {
  return REFUSAL.test(earlier + later) && !GOES_ON.test(before) && mentions(question, [words]);
}
