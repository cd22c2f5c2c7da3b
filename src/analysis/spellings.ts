// Turns an item into a pattern for every way of writing its value in a plain text: "3 pm" also
// finds "15:00", "2/3" finds "2 out of 3", and "cs3940" finds "cs 3940".
import { UNITS } from "./numbers.ts";

const CURRENCIES = { $: "dollars?|usd", "€": "euros?|eur", "£": "pounds?|gbp", "₹": "rupees?|inr" };

/** At each place in the item, the first of these that fits says what the text may hold there. */
const PARTS: [part: RegExp, spell: (...found: string[]) => string][] = [
  [/^(\d\d?)(?::(\d\d))? ([ap]m)\b\.?/, (_, hour, minutes, half) => time(hour, minutes, half)],
  [/^([01]?\d|2[0-3]):([0-5]\d)\b/, (_, hour, minutes) => time(hour, minutes)],
  [/^(?:noon|midday|midnight)$/, (name) => time("12", "00", name === "midnight" ? "am" : "pm")],
  [/^(\d+)(?: ?\/ ?| out of | of )(\d+)/, (_, got, most) => score(got, most)],
  [/^(\d+)(?: ?- ?| to )(?=\d)/, (_, from) => `${from}(?: ?- ?| to )`],
  [/^([$€£₹]) ?(−?\d+)(?:\.(\d+))?/, (_, sign, whole, decimals) => money(sign, whole, decimals)],
  [/^\d+(?:\.\d+){2,}/, escaped],
  [/^(\d+)(?:\.(\d+))?(?: ?%| per ?cent\b)/, (_, ...n) => `${amount(...n)}(?: ?%| per ?cent)`],
  [/^1 (?=[a-z])/, () => "(?:1(?:\\.0+)?[\\s-]?|one\\s)"],
  [/^(\d+)(?:\.(\d+))?[ -]?(?=[a-z])/, (_, whole, decimals) => `${number(whole, decimals)}[\\s-]?`],
  [/^(\d+)(?:\.(\d+))?/, (_, whole, decimals) => number(whole, decimals)],
  // "A4" is not in "a 4-hour drive".
  [/^([a-z]+)[ -]?(?=\d)/, (all, word) => word + (/^a-?$/.test(all) ? "-?" : "[\\s-]?")],
  [/^\s/, () => "(?:(?<=[ap]m)\\.)?\\s"],
  [/^(?:[a-z]+|.)/su, escaped],
];

export function spellingsOf(plainItem: string): RegExp {
  let pattern = "";
  for (let rest = plainItem; rest !== "";) {
    const [part, spell] = PARTS.find(([part]) => part.test(rest))!;
    const found = part.exec(rest)!;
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
function money(sign: string, whole: string, decimals?: string): string {
  const others = Object.entries(CURRENCIES).filter(([other]) => other !== sign);
  const otherSign = `[^\\P{Sc}${sign}]`;
  const otherName = others.map(([, names]) => names).join("|");
  return `[${sign}]?(?<!${otherSign})${amount(whole, decimals)}(?!(?:\\.0+)? ?(?:${otherSign}|(?:${otherName})\\b))`;
}

function score(got: string, most: string): string {
  return `(?<!\\d/)${got}(?: ?/ ?|(?: [a-z]+){0,2} out of (?:a possible )?| of )${most}(?!/\\d)`;
}

/** "3:30" may be either half of the day, but "03:30", "15:30" and "3:30 pm" each name one. */
function time(hour: string, minutes = "00", half?: string): string {
  const onDial = Number(hour) % 12;
  if (/^0|^1[3-9]|^2\d/.test(hour)) half ??= Number(hour) < 12 ? "am" : "pm";
  const dial = `${onDial || 12}${minutes === "00" ? "" : `:${minutes}`}`;
  const am = `${dial} am|0?${onDial}:${minutes}(?! pm)`;
  const pm = `${dial} pm|${onDial + 12}:${minutes}(?! am)`;
  const either = `${am}|${pm}|${dial} o'clock`;
  const named = dial === "12" ? (half === "am" ? "|midnight" : "|noon|midday") : "";
  return (half === "am" ? am : half === "pm" ? pm : either) + named;
}

function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
}
