import { figure } from "../../core/words.ts";
import type { Cell } from "../report.ts";

/** Control characters, and those that reorder the text around them. */
const UNSAFE = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu;

/** Spells out whatever a terminal would obey, so that a reply can only ever be read. */
export function visible(text: string): string {
  return text.replace(
    UNSAFE,
    (unsafe) => `\\u${unsafe.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

const small = new Intl.NumberFormat("en", { maximumSignificantDigits: 4 });

export function showCell(cell: Cell): string {
  if (typeof cell === "string") return visible(cell.replaceAll("\r\n", "\n"));
  if (cell === null) return "?";
  return Math.abs(cell) < 10 ? small.format(cell) : figure(cell);
}

/** Which columns hold numbers, and so line up on the right. */
export function numericColumns(rows: Cell[][]): boolean[] {
  const isNumeric = (cell: Cell | undefined): boolean =>
    typeof cell !== "string" || /^[\d.,–%]*$/.test(cell);
  return (rows[0] ?? []).map((_, column) => rows.every((row) => isNumeric(row[column])));
}
