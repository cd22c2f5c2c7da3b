import { closest, distance } from "fastest-levenshtein";

const numbers = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });

/** 2710 → "2,710" */
export function figure(value: number): string {
  return numbers.format(value);
}

/** (1, "turn") → "1 turn"; (5, "turn") → "5 turns" */
export function count(value: number, noun: string): string {
  return `${figure(value)} ${noun}${value === 1 ? "" : "s"}`;
}

/** ["a", "b", "c"] → "a, b and c" */
export function listed(items: readonly (string | number)[], joiner = "and"): string {
  return items.length < 2
    ? items.join("")
    : `${items.slice(0, -1).join(", ")} ${joiner} ${items.at(-1)}`;
}

/** { image: 2, file: 1 } → "2 images and 1 file" */
export function counts(totals: Record<string, number>): string {
  return listed(Object.entries(totals).map(([noun, total]) => count(total, noun)));
}

/** ("recal", ["recall", "reply"]) → ' Did you mean "recall"?', or "" when nothing is close. */
export function didYouMean(typed: string, known: readonly string[]): string {
  if (known.length === 0 || typed.length > 100) return "";
  const nearest = closest(typed.toLowerCase(), known);
  const isClose = distance(typed.toLowerCase(), nearest) <= Math.max(2, typed.length / 3);
  return isClose ? ` Did you mean "${nearest}"?` : "";
}

/** The first `length` characters of a text, on one line. */
export function excerpt(text: string, length: number): string {
  const characters = [
    ...text
      .slice(0, length * 4)
      .replace(/\s+/g, " ")
      .trim(),
  ];
  return characters.length > length
    ? `${characters.slice(0, length - 1).join("")}…`
    : characters.join("");
}

/** Hides each secret in a text, since some servers quote a key that they refuse. */
export function redacted(text: string, secrets: Iterable<string>): string {
  return [...secrets].reduce((rest, secret) => rest.replaceAll(secret, "***"), text);
}

/** [3] → "turn 3"; [3, 5] → "turns 3 and 5"; a long list gives its first few. */
export function turnsNamed(turns: number[]): string {
  const shown = turns.length > 6 ? [...turns.slice(0, 4), `${turns.length - 4} more`] : turns;
  return `turn${turns.length === 1 ? "" : "s"} ${listed(shown)}`;
}

let segmenter: Intl.Segmenter | undefined;

/** "It's 東京!" → ["It's", "東京"] */
export function wordsIn(text: string): string[] {
  const splitter = (segmenter ??= new Intl.Segmenter("en", { granularity: "word" }));
  // In pieces, because Node copies the whole input into every segment.
  return (text.match(/.{1,200}(?=\s|$)|.{1,200}/gsu) ?? []).flatMap((piece) =>
    [...splitter.segment(piece)]
      .filter(({ isWordLike }) => isWordLike)
      .map(({ segment }) => segment),
  );
}
