// What the formats share: how a cell is written safely, and how columns are laid out.
import { figure } from "../../core/words.ts";
import type { Cell, Table } from "../report.ts";

/** Control characters, and those that reorder the text around them. */
const UNSAFE = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu;

/** Spells out whatever a terminal would obey, so that a reply can only ever be read. */
export function visible(text: string): string {
  return text.replace(UNSAFE, spelledOut);
}

export function spelledOut(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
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
  // A column of "10 → 246" has its totals and a word or two under it.
  const isPair = (cell: Cell | undefined): boolean => /^[\d,]+ → +[\d,?]+$/.test(String(cell));
  return (rows[0] ?? []).map(
    (first, column) => isPair(first) || rows.every((row) => isNumeric(row[column])),
  );
}

/** The spaces between two columns. */
export const GAP = 2;

/** How many characters a table takes across a terminal. */
export function tableWidth({ columns, rows }: Table): number {
  const widthOf = (name: string, at: number): number =>
    Math.max(name.length, ...rows.map((row) => showCell(row[at] ?? null).length));
  return columns.reduce((sum, name, at) => sum + widthOf(name, at) + GAP, -GAP);
}

/** Splits a wide table into several that fit, each starting with the first column. */
export function columnGroups(widths: number[], room: number): number[][] {
  const groups = [[0]];
  for (let at = 1; at < widths.length; at++) {
    const open = groups.at(-1)!;
    const widened = open.reduce((sum, kept) => sum + widths[kept]! + GAP, widths[at]!);
    if (open.length === 1 || widened <= room) open.push(at);
    else groups.push([0, at]);
  }
  return groups;
}
