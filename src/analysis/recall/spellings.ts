// Turns an item into a pattern for every way of writing its value in a plain text: "3 pm" also
// finds "15:00", "2/3" finds "2 out of 3", and "cs3940" finds "cs 3940".
import { TIMES_AND_DATES } from "./calendar.ts";
import { TH, UNITS } from "./numbers.ts";

const CURRENCIES = { $: "dollars?|usd", "€": "euros?|eur", "£": "pounds?|gbp", "₹": "rupees?|inr" };
const PERCENT = "(?: ?%| per ?cent)";

/** A piece of an item, and the pattern for what a text may hold in its place. */
export type Part = [piece: RegExp, spell: (...found: string[]) => string];

/** The item is read from left to right, and each time the first part that fits is used. */
const PARTS: Part[] = [
  ...TIMES_AND_DATES,
  // Scores and ranges: 2/3 and 3-1.
  [/^(\d+)(?: ?\/ ?| out of | of )(\d+)/, (_, got, most) => score(got, most)],
  [/^(\d+)(?: ?- ?| to )(?=\d)/, (_, from) => `${from}(?: ?- ?| to )`],
  // Amounts: $5, 5 dollars and 5%.
  [/^([$€£₹]) ?(−?\d+)(?:\.(\d+))?/, (_, sign, whole, decimals) => money(sign, whole, decimals)],
  [/^(\d+)(?:\.(\d+))? (?:dollars?|usd)\b/, (_, ...digits) => money("$", ...digits)],
  [/^(\d+)(?:\.(\d+))?(?: ?%| per ?cent\b)/, (_, ...digits) => amount(...digits) + PERCENT],
  // An address such as 10.0.0.1 is no number, and the 1 of "One Direction" may be left as a word.
  [/^\d+(?:\.\d+){2,}/, escaped],
  [/^1 (?=[a-z])/, () => "1(?:\\.0+)?[\\s-]?|one\\s"],
  // Other numbers, with a unit after them or without.
  [/^(\d+)(?:\.(\d+))?[ -]?(?=[a-z])/, (_, whole, decimals) => `${number(whole, decimals)}[\\s-]?`],
  [/^(\d+)(?:\.(\d+))?/, (_, whole, decimals) => number(whole, decimals) + TH],
  // The letters of a code may stand apart from its digits, but A4 is not in "a 4-hour drive".
  [/^a-?(?=\d)/, () => "a-?"],
  [/^([a-z]+)[ -]?(?=\d)/, (_, letters) => `${letters}[\\s-]?`],
  // Words may be parted by a space or a hyphen, and "p.m." may leave its full stop behind.
  [/^([a-z]+)[ -](?=[a-z])/, (_, word) => `${word}[\\s-]`],
  [/^\s/, () => "(?:(?<=[ap]m)\\.)?\\s"],
  [/^(?:[a-z]+|.)/su, escaped],
];

export function spellingsOf(plainItem: string): RegExp {
  let pattern = "";
  for (let rest = plainItem; rest !== "";) {
    const [piece, spell] = PARTS.find(([piece]) => piece.test(rest))!;
    const found = piece.exec(rest)!;
    pattern += `(?:${spell(...found)})`;
    rest = rest.slice(found[0].length);
  }
  return new RegExp(pattern, "gu");
}

/** Zeros at the end change nothing. Those at the start do, because 007 is a code. */
function amount(whole = "", decimals = ""): string {
  const needed = decimals.replace(/0+$/, "");
  return needed === "" ? `${whole}(?:\\.0+)?` : `${whole}\\.${needed}0*`;
}

/** 3.1 and 3.10 may be two versions, so they are equal only beside a currency or a unit. */
function number(whole: string, decimals = ""): string {
  const value = amount(whole, decimals);
  const typed = decimals === "" ? whole : `${whole}\\.${decimals}`;
  if (!/^[12]0?$/.test(decimals)) return `(?:(?<!version )${value}|${typed}(?:\\.0)?)`;
  const units = [UNITS, ...Object.values(CURRENCIES)].join("|");
  return `(?:(?<=\\p{Sc})${value}|${value}(?= ?(?:[%\\p{Sc}]|(?:${units})\\b))|${typed})`;
}

/** The text may leave the currency out, but may not name another. */
function money(sign: string, whole = "", decimals = ""): string {
  const others = Object.entries(CURRENCIES).filter(([other]) => other !== sign);
  const otherSign = `[^\\P{Sc}${sign}]`;
  const otherName = others.map(([, names]) => names).join("|");
  return `(?:[${sign}] ?)?(?<!${otherSign} ?)${amount(whole, decimals)}(?!(?:\\.0+)? ?(?:${otherSign}|(?:${otherName})\\b))`;
}

function score(got: string, most: string): string {
  return `(?<!\\d/)${got}(?: ?/ ?|(?: [a-z]+){0,2} out of (?:a possible )?| of )${most}(?!/\\d)`;
}

function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
}
