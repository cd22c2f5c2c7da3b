// Whether a mention is only one possibility among others. A reply that names every day of the week
// holds "Thursday", but has not remembered it.
import type { Sentence } from "./sentence.ts";

const EXAMPLE = /\b(?:for (?:example|instance)|such as|suppose|imagine|let's say)\b|\be\.g\b/;
const CONDITION =
  /\b(?:if|unless|please confirm)\b(?! (?:i (?:recall|remember)|i'm not mistaken|memory))[^,]*$/;

/** "Thursday or Friday" is a choice, but "3 pm, or 15:00" and "12 or so" give one answer. */
const OR_AFTER = /^["']?(?: \w+)? n?or (?!so\b)|^(?:, [^,]{1,25}){1,6},? n?or /;
const OR_BEFORE = /(?:[^,]|, [^,]{1,25},) n?or (?:\w+ )?["'\p{Sc}]?$/u;

const GUESSING =
  /\b(?:might|may be|could(?! you| i\b)|guess(?:es)?|possib\w+|perhaps|maybe|options|examples|suggest\w*)\b/;
const ASKS_FOR_SEVERAL = /\b(?:are|were|list|all|each|(?:which|what) [a-z]{3,}s)\b/;

/** A choice in a quiz: "b) Porto". The full stop of "b." ends a sentence, so the line is read. */
const LETTERED = /^ ?(?:- )?\(?[a-e][.)] /;
const LETTERED_IN_LINE = /(?:^| )\(?[a-e]\) $/;
const BULLET = /^ ?[-•] /;
const SERIES = /, [^,]{1,25},? and |(?:, [^,]{1,25}){3}/;
const NUMBER_OR_DAY = /\d+(?:st|nd|rd|th)?|\b(?:mon|tues|wednes|thurs|fri|satur|sun)day/g;

export function isOnePossibility(sentence: Sentence, question: string): boolean {
  const { before, after, line, nearby } = sentence;
  if (EXAMPLE.test(before) || CONDITION.test(before)) return true;
  if (LETTERED.test(line) || LETTERED_IN_LINE.test(before)) return true;
  if (OR_BEFORE.test(before) || OR_AFTER.test(after)) return true;

  // A list may be the answer itself, as it is to "What are my pets called?".
  const entries = listAround(sentence);
  if (entries.length === 0) return false;
  if (GUESSING.test(question) || GUESSING.test(nearby)) return true;
  return areRivals(entries) && !ASKS_FOR_SEVERAL.test(question);
}

/** The entries of the list that holds a mention, with bullets or with commas. */
function listAround({ before, mention, after, line, nearby }: Sentence): string[] {
  if (BULLET.test(line)) return nearby.split("\n").filter((other) => BULLET.test(other));
  const whole = before + mention + after;
  const isEntry = /(?:,| and) $/.test(before) || /^(?:,| and )/.test(after);
  return isEntry && SERIES.test(whole) ? whole.split(/,? and |, /) : [];
}

/** Entries that begin alike but for their numbers or days cannot all be the one answer. */
function areRivals(entries: string[]): boolean {
  const shapes = [...new Set(entries)]
    .map((entry) => entry.replace(NUMBER_OR_DAY, "#").match(/[#\p{L}]+/gu) ?? [])
    .map((words) => words.slice(0, 3).join(" "))
    .filter((shape) => shape.includes("#"));
  return new Set(shapes).size < shapes.length;
}
