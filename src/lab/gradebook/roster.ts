// Finds the students' ids in a list, or in a course system's table. The ids that were handed in show
// which column to read.
import { UsageError } from "../../core/errors.ts";
import type { Notify } from "../../core/ui.ts";
import { count, excerpt, listed } from "../../core/words.ts";
import { bareId, studentKey } from "../course/student.ts";
import { firstFullRow, ID_HEADING, isHeading, readColumn } from "./roster-column.ts";
import type { IsKnown, RosterRow } from "./roster-column.ts";
import { parseRows } from "./roster-rows.ts";

export function parseRoster(
  source: string,
  file: string,
  named: string | undefined,
  handedIn: string[],
  notify: Notify,
): string[] {
  const keys = new Set(handedIn.map(studentKey));
  const bareIds = new Set(handedIn.map(bareId));
  const isKnown: IsKnown = (cell) => cell !== "" && bareIds.has(bareId(cell));
  // A column of the very ids is better than one of addresses that are made from them.
  const likeness = (cell: string): number =>
    Number(isKnown(cell)) + Number(keys.has(studentKey(cell)));
  const rows = parseRows(source, file, isKnown);
  if (rows.length === 0) throw new UsageError(`${file} has no ids. Put one on each line.`);
  const isOneLine =
    rows.length === 1 && !named && rows[0]!.every((cell) => isKnown(cell) || !isHeading(cell));
  const table = isOneLine ? rows[0]!.map((cell) => [cell]) : rows;

  const { column, headingAt } = named
    ? namedColumn(table, named, file)
    : idColumn(table, likeness, file);
  const { heading, ids, blank } = readColumn(table, column, isKnown, headingAt);
  const place = heading ? `"${heading}"` : `${column + 1}`;
  if (ids.length === 0) throw new UsageError(`${file} has no ids in column ${place}.`);
  const damaged = ids.find((id) => id.includes("\uFFFD"));
  if (damaged) {
    throw new UsageError(
      `${file}: a letter of the id "${damaged}" cannot be read. ${SAVE_AS_UTF8}`,
    );
  }

  const used = new Set(["", heading, ...ids]);
  const passedOver = [...new Set(table.map((row) => row[column] ?? ""))].filter(
    (cell) => !used.has(cell),
  );
  if (heading || passedOver.length > 0 || table.some((row) => row.length > 1)) {
    const quoted = passedOver.map((cell) => `"${excerpt(cell, 30)}"`);
    notify(
      `Roster: ${count(new Set(ids.map(studentKey)).size, "id")} from column ${place} of ${file}.` +
        (blank ? ` It is empty in ${count(blank, "row")}.` : "") +
        (quoted.length ? ` Not taken for students: ${listed(quoted)}.` : ""),
    );
  }
  return ids;
}

const SAVE_AS_UTF8 = 'Save the file as UTF-8; in Excel, that is "CSV UTF-8".';

interface IdColumn {
  column: number;
  headingAt?: number;
}

function namedColumn(rows: RosterRow[], named: string, file: string): IdColumn {
  const isNamed = (cell: string): boolean => studentKey(cell) === studentKey(named);
  const headingAt = rows.findIndex((row) => row.some(isNamed));
  if (headingAt >= 0) return { column: rows[headingAt]!.findIndex(isNamed), headingAt };
  const headings = listed(firstFullRow(rows));
  throw new UsageError(
    `${file} has no column "${named}". Its first row has ${headings}.` +
      (headings.includes("\uFFFD") ? ` ${SAVE_AS_UTF8}` : ""),
  );
}

/** The column with the most submitted ids or, failing that, the only one that could hold ids. */
function idColumn(rows: RosterRow[], likeness: (cell: string) => number, file: string): IdColumn {
  const matches: number[] = [];
  for (const row of rows) {
    for (const [at, cell] of row.entries()) matches[at] = (matches[at] ?? 0) + likeness(cell);
  }
  const most = matches.reduce((a, b) => Math.max(a, b));
  if (most > 0) return { column: matches.indexOf(most) };

  const headings = firstFullRow(rows);
  const isList = headings.filter(Boolean).length === 1;
  const likely = headings.filter((cell) => cell && (isList || ID_HEADING.test(cell)));
  if (likely.length === 1) return { column: headings.indexOf(likely[0]!) };
  throw new UsageError(
    `No column of ${file} holds any submission's id. Name the column of ids with --roster-column: ` +
      `its headings are ${listed(headings)}.` +
      (rows.flat().some((cell) => cell.includes("\uFFFD"))
        ? ` If the ids have accents: ${SAVE_AS_UTF8}`
        : ""),
  );
}
