import { parse } from "csv-parse/browser/esm/sync";
import { messageOf, UsageError } from "../../core/errors.ts";

/**
 * A roster's rows, less the empty ones. Each separator that spreadsheets use is tried, and the one
 * that shows the most known ids wins. A tie goes to the one that gives the most rows of one width.
 */
export function parseRows(
  source: string,
  file: string,
  isKnownId: (cell: string) => boolean,
): string[][] {
  let problem: unknown;
  const readings = [",", ";", "\t", "|"].flatMap((delimiter) => {
    try {
      const rows = parse(source, { delimiter, relax_column_count: true, relax_quotes: true })
        .map((row) => row.map(cellText))
        .filter((row) => row.some(Boolean));
      return [{ rows, known: rows.flat().filter(isKnownId).length, fit: rowsSplitAlike(rows) }];
    } catch (error) {
      problem ??= error;
      return [];
    }
  });
  const best = readings.sort((a, b) => b.known - a.known || b.fit - a.fit)[0];
  if (!best || (problem && best.fit === 0)) {
    throw new UsageError(`${file} is not valid CSV (${messageOf(problem)}). Export it again.`);
  }
  return best.rows;
}

/** ="007" and '007 are how a spreadsheet is told to keep the zeros. */
function cellText(cell: string): string {
  return cell
    .trim()
    .replace(/^=?"(.*)"$|^'(.*?)'?$/s, "$1$2")
    .trim();
}

function rowsSplitAlike(rows: string[][]): number {
  const rowsOfWidth = new Map<number, number>();
  for (const { length } of rows) {
    if (length > 1) rowsOfWidth.set(length, (rowsOfWidth.get(length) ?? 0) + 1);
  }
  return Math.max(0, ...rowsOfWidth.values());
}
