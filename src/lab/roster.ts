import { parse } from "csv-parse/sync";
import { messageOf, UsageError } from "../errors.ts";
import { readTextFile } from "../text-file.ts";
import { count, listed } from "../words.ts";
import { studentKey } from "./student.ts";

/** "ID", "SIS Login ID", "ID number", "student_id", "Email address", "Username"… */
const ID_HEADING =
  /^(?:(?:sis|student|user|login|org|defined|net|matric|matriculation|e-?mail)[ _-]?)*(?:s?id|ids|(?:id[ _-]?)?(?:number|no\.?)|students?|user[ _-]?name|login|e-?mail|address)$/i;

/**
 * The ids in a list, or in a course system's table. Such a table has several columns that could be
 * the id, so unless one is named, it is the one that most of the submissions are found in.
 */
export function readRoster(
  file: string,
  named: string | undefined,
  handedIn: string[],
  notify: (text: string) => void,
): string[] {
  const rows = readRows(file);
  if (rows.length === 0) throw new UsageError(`${file} has no ids. Put one on each line.`);
  const isHeading = (cell: string): boolean =>
    named === undefined ? ID_HEADING.test(cell) : studentKey(cell) === studentKey(named);
  const headingAt = rows.findIndex((row) => row.some(isHeading));
  if (headingAt < 0 && named !== undefined) {
    throw new UsageError(
      `${file} has no column "${named}". Its first row has ${listed(rows[0]!)}.`,
    );
  }
  if (headingAt < 0 && rows.length === 1) return rows[0]!.filter(Boolean);

  const headings = rows[headingAt] ?? rows[0]!.map((_, at) => `${at + 1}`);
  const body = rows.slice(headingAt + 1);
  if (body.length === 0) throw new UsageError(`${file} has headings, but no ids under them.`);
  const keys = new Set(handedIn.map(studentKey));
  const columns = headings
    .map((heading, at) => {
      const ids = body.map((row) => row[at] ?? "").filter(Boolean);
      return { heading, ids, matches: ids.filter((id) => keys.has(studentKey(id))).length };
    })
    .filter(({ heading }) => named === undefined || isHeading(heading));
  const best = columns.toSorted((a, b) => b.matches - a.matches)[0]!;
  const likely = columns.filter(({ heading }) => columns.length === 1 || isHeading(heading));
  const chosen = best.matches > 0 ? best : likely.length === 1 ? likely[0] : undefined;
  if (!chosen) {
    throw new UsageError(
      `No column of ${file} holds any submission's id. Name the column of ids with --roster-column: ` +
        `its headings are ${listed(headingAt < 0 ? rows[0]! : headings)}.`,
    );
  }
  if (chosen.ids.length === 0)
    throw new UsageError(`${file} has no ids under "${chosen.heading}".`);

  if (headings.length > 1) {
    const blank = body.length - chosen.ids.length;
    notify(
      `Roster: ${count(chosen.ids.length, "id")} from column "${chosen.heading}" of ${file}.` +
        (blank ? ` It is empty in ${count(blank, "row")}.` : ""),
    );
  }
  return chosen.ids;
}

/** Spreadsheets separate cells with any of these. The right one splits the most lines alike. */
function readRows(file: string): string[][] {
  const source = readTextFile(file);
  let problem: unknown;
  const readings = [",", ";", "\t"].flatMap((delimiter) => {
    try {
      const rows = parse(source, { delimiter, relax_column_count: true, relax_quotes: true })
        .map((row) => row.map((cell) => cell.trim()))
        .filter((row) => row.some(Boolean));
      const width = rows.at(-1)?.length ?? 0;
      return [{ rows, fit: width > 1 ? rows.filter(({ length }) => length === width).length : 0 }];
    } catch (error) {
      problem ??= error;
      return [];
    }
  });
  const best = readings.sort((a, b) => b.fit - a.fit)[0];
  if (!best || (problem && best.fit === 0)) {
    throw new UsageError(`${file} is not valid CSV (${messageOf(problem)}). Export it again.`);
  }
  return best.rows;
}
