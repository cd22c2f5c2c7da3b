// Reads a table that a spreadsheet or a course system saved, and changes single cells of it.
import { parse } from "csv-parse/browser/esm/sync";
import type { Options } from "csv-parse/browser/esm/sync";
import { messageOf, UsageError } from "../../core/errors.ts";

export interface Sheet {
  delimiter: string;
  /** Empty rows are kept, so that a row's place here is its place in the file. */
  rows: string[][];
}

/** Rows and columns count from 0. */
export interface CellEdit {
  row: number;
  column: number;
  text: string;
}

const LENIENT: Options = {
  relax_column_count: true,
  relax_quotes: true,
  record_delimiter: ["\r\n", "\n", "\r"],
};

/**
 * Each separator that spreadsheets use is tried, and the one that shows the most expected cells
 * wins. A tie goes to the one that gives the most rows of one width.
 */
export function parseSheet(
  source: string,
  file: string,
  isExpected: (cell: string) => boolean,
): Sheet {
  let problem: unknown;
  const readings = [",", ";", "\t", "|"].flatMap((delimiter) => {
    try {
      const rows = parse(source, { ...LENIENT, delimiter }).map((row) => row.map(cellText));
      const expected = rows.flat().filter(isExpected).length;
      return [{ delimiter, rows, expected, fit: rowsSplitAlike(rows) }];
    } catch (error) {
      problem ??= error;
      return [];
    }
  });
  const best = readings.sort((a, b) => b.expected - a.expected || b.fit - a.fit)[0];
  if (!best || (problem && best.fit === 0)) {
    throw new UsageError(`${file} is not valid CSV (${messageOf(problem)}). Export it again.`);
  }
  return { delimiter: best.delimiter, rows: best.rows };
}

/** Strips the marks that tell a spreadsheet to keep a cell as text, as in ="007", '007 and '=1. */
function cellText(cell: string): string {
  return cell
    .trim()
    .replace(/^=?"([^"]*)"$|^'([^']*)'?$|^'(?=[=+@-])/, "$1$2")
    .trim();
}

function rowsSplitAlike(rows: string[][]): number {
  const rowsOfWidth = new Map<number, number>();
  for (const row of rows) {
    if (row.length > 1 && row.some(Boolean)) {
      rowsOfWidth.set(row.length, (rowsOfWidth.get(row.length) ?? 0) + 1);
    }
  }
  return Math.max(0, ...rowsOfWidth.values());
}

/** "7.5" and "7,5" are 7.5. Anything that is not such a number gives undefined. */
export function numberIn(cell = ""): number | undefined {
  const digits = cell.normalize("NFKC").replace(",", ".");
  return /^(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(digits) ? Number(digits) : undefined;
}

/**
 * Puts new text in some cells, and leaves every other character as it is. Writing the whole table
 * again would change its quoting and its line ends. A cell that was in quotes stays in them.
 */
export function editCells(source: string, delimiter: string, edits: CellEdit[]): string {
  // The parser counts in bytes of UTF-8.
  const bytes = new TextEncoder().encode(source);
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const between = (from: number, to?: number): string => decoder.decode(bytes.subarray(from, to));
  const cellEnds: number[][] = [];
  parse(source, {
    ...LENIENT,
    delimiter,
    cast: (cell, { records, bytes: end }) => ((cellEnds[records] ??= []).push(end), cell),
  });

  let [edited, copiedTo] = ["", 0];
  for (const { row, column, text } of edits.toSorted((a, b) => a.row - b.row)) {
    const ends = cellEnds[row]!;
    // A spreadsheet may leave off the empty cells at the end of a row.
    const absent = Math.max(0, column + 1 - ends.length);
    const end = ends[column] ?? ends.at(-1)!;
    const start = absent ? end : ends[column - 1]! + delimiter.length;
    const isQuoted = between(start, end).startsWith('"') || text.includes(delimiter);
    edited += between(copiedTo, start) + delimiter.repeat(absent) + (isQuoted ? `"${text}"` : text);
    copiedTo = end;
  }
  return edited + between(copiedTo);
}
