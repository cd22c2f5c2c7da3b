// Finds written answers that are nearly the same words in the same order. Two people who understand
// a question use many of the same words, but seldom the same phrases.
import { listed, wordsIn } from "../../core/words.ts";
import { LOOP_QUESTION } from "../course/loop-file.ts";
import { flag } from "./grade.ts";
import { indexed } from "./indexed.ts";
import type { WrittenRow } from "./written.ts";

const PHRASE_WORDS = 3;
/** Fewer phrases than this, which is about 12 words, can be the same by chance. */
const FEWEST_PHRASES = 10;
/** One changed word spoils three phrases, so this allows a change to about one word in eight. */
const SHARE = 0.6;

/** Notes each answer that matches the model answer or another student's. No mark changes. */
export function flagAlike(rows: WrittenRow[]): void {
  const matches = new Map<WrittenRow, string>();
  // Every chat loop grows from one starter, so honest ones are alike too.
  const prose = rows.filter(
    ({ isProse, answer, name }) => isProse && answer && name !== LOOP_QUESTION,
  );
  for (const same of indexed(prose, ({ name }) => [name]).values()) {
    const original = same.flatMap((row) => {
      const phrases = phrasesOf(row.answer, row.ask);
      if (!areAlike(phrases, phrasesOf(row.modelAnswer, row.ask))) return { row, phrases };
      matches.set(row, "the model answer");
      return [];
    });
    for (const group of alikeGroups(original)) {
      const students = [...new Set(group.map(({ row }) => row.grade.student))];
      for (const { row } of students.length > 1 ? group : []) {
        const named = students.slice(0, 4).filter((student) => student !== row.grade.student);
        const more = students.length - named.length - 1;
        matches.set(row, `the answer of ${listed([...named, ...(more ? [`${more} more`] : [])])}`);
      }
    }
  }
  for (const [row, what] of matches) row.note = `${row.note} It matches ${what}.`.trim();
  const byStudent = indexed([...matches], ([{ grade }, what]) => [`${grade.upload!.file} ${what}`]);
  for (const same of byStudent.values()) {
    const [{ grade }, what] = same[0]!;
    const ids = listed(same.map(([{ id }]) => id));
    flag(grade, "alike", `${ids} ${same.length > 1 ? "match" : "matches"} ${what}.`);
  }
}

/**
 * Every three words in a row, except those that only repeat the question. All numbers count as the
 * same word, since each student has their own.
 */
function phrasesOf(text: string, question = ""): Set<string> {
  const words = wordsIn(
    text
      .normalize("NFKC")
      .toLowerCase()
      .replace(/\d[\d.,]*/g, "0"),
  );
  const asked = question ? phrasesOf(question) : undefined;
  const phrases = words
    .slice(PHRASE_WORDS - 1)
    .map((_, at) => words.slice(at, at + PHRASE_WORDS).join(" "));
  return new Set(phrases.filter((phrase) => !asked?.has(phrase)));
}

/** Most of the shorter text is in the longer, so that padding a copy does not hide it. */
function areAlike(a: Set<string>, b: Set<string>): boolean {
  return isEnough([...a].filter((phrase) => b.has(phrase)).length, a, b);
}

function isEnough(shared: number, a: Set<string>, b: Set<string>): boolean {
  return shared >= FEWEST_PHRASES && shared >= SHARE * Math.min(a.size, b.size);
}

/** Groups of two or more. Each text is compared only with the first of each group so far. */
function alikeGroups<Item extends { phrases: Set<string> }>(items: Item[]): Item[][] {
  const groups: Item[][] = [];
  const groupsWith = new Map<string, Item[][]>();
  for (const item of items) {
    const shared = new Map<Item[], number>();
    for (const phrase of item.phrases) {
      for (const group of groupsWith.get(phrase) ?? [])
        shared.set(group, (shared.get(group) ?? 0) + 1);
    }
    const [home] =
      [...shared].find(([[first], phrases]) => isEnough(phrases, item.phrases, first!.phrases)) ??
      [];
    if (home) {
      home.push(item);
      continue;
    }
    const group = [item];
    groups.push(group);
    for (const phrase of item.phrases) {
      if (!groupsWith.has(phrase)) groupsWith.set(phrase, []);
      groupsWith.get(phrase)!.push(group);
    }
  }
  return groups.filter((group) => group.length > 1);
}
