// The ways of writing one time or date: "3 pm" is "15:00", and "14 march" is "march 14th".
import { TH } from "./numbers.ts";
import type { Part } from "./spellings.ts";

const MONTHS = `january february march april may june july august september october november
  december`.split(/\s+/);
const DAY_FIRST = new RegExp(`^(\\d\\d?)${TH} (?:of )?(${MONTHS.join("|")})(?:,? (\\d{4}))?\\b`);
const MONTH_FIRST = new RegExp(`^(${MONTHS.join("|")}) (\\d\\d?)${TH}(?:,? (\\d{4}))?\\b`);

export const TIMES_AND_DATES: Part[] = [
  [
    /^(1[0-2]|[1-9])(?::(\d\d))? ([ap]m)\b\.?/,
    (_, hour, minutes, half) => time(hour, minutes, half),
  ],
  [/^([01]?\d|2[0-3]):([0-5]\d)\b/, (_, hour, minutes) => time(hour, minutes)],
  [/^(\d{4})-(0[1-9]|1[0-2])-(\d\d)\b/, (_, year, month, day) => date(day, Number(month), year)],
  [DAY_FIRST, (_, day, month, year) => date(day, MONTHS.indexOf(month) + 1, year)],
  [MONTH_FIRST, (_, month, day, year) => date(day, MONTHS.indexOf(month) + 1, year)],
  [/^(?:noon|midday|midnight)$/, (name) => time("12", "00", name === "midnight" ? "am" : "pm")],
];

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

/** The text may leave the year out, but may not name another. */
function date(day: string, month: number, year = "\\d{4}"): string {
  const name = MONTHS[month - 1]!;
  const [inWords, nth] = [`(?:${name}|${name.slice(0, 3)}\\.?)`, `0?${Number(day)}${TH}`];
  const written = `${nth} (?:of )?${inWords}|${inWords} (?:the )?${nth}`;
  return `(?:${written})(?!,? (?!${year})\\d{4})|${year}-0?${month}-0?${Number(day)}`;
}
