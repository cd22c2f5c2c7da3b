// Finds the students' ids in a list, or in a course system's table. The ids that were handed in show
// which column to read, and what an id looks like beside a title or a heading.
import { UsageError } from "../errors.ts";
import { count, excerpt, listed } from "../words.ts";
import { readRows } from "./roster-rows.ts";
import { studentKey } from "./student.ts";

/** "ID", "SIS Login ID", "ID number", "student_id", "Email address", "Username"… */
const ID_HEADING =
  /^(?:(?:sis|student|user|login|org|defined|net|matric|matriculation|e-?mail)[ _-]?)*(?:s?id|ids|(?:id[ _-]?)?(?:number|no\.?)|students?|user[ _-]?name|login|e-?mail|address)$/i;

/** Unlike "Student", these are never a value in a student's own row. */
const OTHER_HEADING = /^((first|last|full|given|family|student|sur)[ _-]?)?name$|^role$/i;

type Row = string[];
type IsKnown = (cell: string) => boolean;

export function readRoster(
  file: string,
  named: string | undefined,
  handedIn: string[],
  notify: (text: string) => void,
): string[] {
  const keys = new Set(handedIn.map(studentKey));
  const isKnown: IsKnown = (cell) => keys.has(studentKey(cell));
  const rows = readRows(file, isKnown);
  if (rows.length === 0) throw new UsageError(`${file} has no ids. Put one on each line.`);
  const isOneLine = rows.length === 1 && !named && !rows[0]!.every((cell) => ID_HEADING.test(cell));
  const table = isOneLine ? rows[0]!.map((cell) => [cell]) : rows;

  const { column, headingAt } = named
    ? namedColumn(table, named, file)
    : idColumn(table, isKnown, file);
  const { heading, body } = splitAtHeading(table, column, isKnown, headingAt);
  const cells = body.map((row) => row[column] ?? "");
  const isId = idTest(cells, isKnown);
  // Lower down, only a row with nothing else in it can be a section's title or a total.
  const isStudent = (cell: string, at: number): boolean =>
    isKnown(cell) ||
    (cell !== heading &&
      !ID_HEADING.test(cell) &&
      (!isAlone(body[at]!) || !isPhrase(cell) || isId(cell)));
  const ids = cells.filter((cell, at) => cell && isStudent(cell, at));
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
  const blank = cells.filter((cell) => !cell).length;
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

interface Column {
  column: number;
  headingAt?: number;
}

function namedColumn(rows: Row[], named: string, file: string): Column {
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
function idColumn(rows: Row[], isKnown: IsKnown, file: string): Column {
  const matches: number[] = [];
  for (const row of rows) {
    for (const [at, cell] of row.entries())
      matches[at] = (matches[at] ?? 0) + Number(isKnown(cell));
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

/** Whatever is above the first student is a title or a heading. */
function splitAtHeading(
  rows: Row[],
  column: number,
  isKnown: IsKnown,
  headingAt?: number,
): { heading?: string; body: Row[] } {
  const cells = rows.map((row) => row[column] ?? "");
  const firstKnown = cells.findIndex(isKnown);
  const above = firstKnown < 0 ? rows : rows.slice(0, firstKnown);
  const isList = mostly(rows.slice(Math.max(0, firstKnown)), isAlone);
  headingAt ??= above.findIndex(
    (row, at) =>
      (ID_HEADING.test(cells[at]!) || row.some((cell) => OTHER_HEADING.test(cell))) &&
      (isList || !isAlone(row)),
  );
  if (headingAt >= 0) return { heading: cells[headingAt], body: rows.slice(headingAt + 1) };

  const isId = idTest(cells, isKnown);
  const start = rows.findIndex(
    (row, at) => at === firstKnown || (isId(cells[at]!) && isAlone(row) === isList),
  );
  const isHeaded = start > 0 && !isList && !isAlone(rows[start - 1]!);
  return { heading: isHeaded ? cells[start - 1] : undefined, body: rows.slice(Math.max(0, start)) };
}

/**
 * Whether a cell is like the column's ids. In doubt it is, since a title that is reported missing is
 * plain to see, and a student who is left out is not.
 */
function idTest(cells: string[], isKnown: IsKnown): (cell: string) => boolean {
  const sample = cells.slice(Math.max(0, cells.findIndex(isKnown))).filter(Boolean);
  const haveSpaces = mostly(sample, (cell) => /\s/.test(cell));
  const haveDigits = mostly(sample, (cell) => /[\d@]/.test(cell));
  return (cell) => {
    if (isPhrase(cell) && !haveSpaces) return false;
    return cell !== "" && !(haveDigits && /^\p{Lu}[^\d@]*$/u.test(cell));
  };
}

/** "CS101 Fall 2026" and "sep=;" are phrases. "AB 123" is not. */
function isPhrase(cell: string): boolean {
  return /[:=]/.test(cell) || (/\s/.test(cell) && /\p{L}{4}|\s\S+\s+\p{L}/u.test(cell));
}

function isAlone(row: Row): boolean {
  return row.filter(Boolean).length === 1;
}

function firstFullRow(rows: Row[]): Row {
  const isList = mostly(rows, isAlone);
  return rows.find((row) => isAlone(row) === isList) ?? rows[0]!;
}

function mostly<Item>(items: Item[], test: (item: Item) => boolean): boolean {
  return items.filter(test).length * 2 > items.length;
}
