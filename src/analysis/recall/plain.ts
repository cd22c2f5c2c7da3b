// Removes the differences in writing that do not change what a text says. An item and the text that
// is searched for it both pass through here: "**José’s** twenty-one" becomes "jose's 21".
import { plainNumbers } from "./numbers.ts";

/** Characters that Unicode does not take apart into a plain one and an accent. */
const STAND_INS = new Map(
  "‘' ’' ʼ' “\" ”\" ‐- ‒- –- −- ⁄/ øo łl đd ıi ßss æae œoe ςσ"
    .split(" ")
    .map((pair) => [pair[0]!, pair.slice(1)]),
);
const HAS_STAND_IN = new RegExp(`[${[...STAND_INS.keys()].join("")}]`, "g");

/** In other scripts a mark makes another letter: й is not и, and が is not か. */
const ACCENTED = /([\p{sc=Latin}\p{sc=Greek}])[\u0300-\u036f]+/gu;

/** The full stop in "Dr. Rao" or "3 p.m. today" does not end a sentence. */
const ABBREVIATION = /(\b(?:[Mm]rs?|Ms|[Dd]r|[Pp]rof|[Ss]t)|e\.g|[ap]\.m(?=\. [a-z]))\./g;

export function plain(text: string): string {
  return plainNumbers(
    plainLetters(text.replace(ABBREVIATION, "$1").toLowerCase())
      // A star between digits is a multiplication, not emphasis.
      .replace(/(?<!\d)[*`]|[*`](?!\d)/g, "")
      .replace(/\s{2,}|[^\S \n]/g, (gap) => (gap.includes("\n") ? "\n" : " ")),
  );
}

function plainLetters(text: string): string {
  if (!/[\u0080-\uffff]/.test(text)) return text;
  return text
    .replace(/(?<=\d)[\u00a0\u2009\u202f](?=\d{3}\b)/g, ",")
    .normalize("NFKD")
    .toLowerCase()
    .replace(ACCENTED, "$1")
    .normalize("NFC")
    .replace(HAS_STAND_IN, (character) => STAND_INS.get(character)!);
}
