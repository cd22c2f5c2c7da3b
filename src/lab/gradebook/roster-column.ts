// Tells the ids in a roster's column from the titles, headings and totals around them.

/** "ID", "SIS Login ID", "ID number", "student_id", "Email address", "Username"… */
export const ID_HEADING =
  /^(?:(?:sis|student|user|login|org|defined|net|matric|matriculation|e-?mail)[ _-]?)*(?:s?id|ids|(?:id[ _-]?)?(?:number|no\.?)|students?|user[ _-]?name|login|e-?mail|address)$/i;

/** Unlike "Student", these are never a value in a student's own row. */
const OTHER_HEADING = /^((first|last|full|given|family|student|sur)[ _-]?)?name$|^role$/i;

/** A line of dashes, or the label of a sum. */
const NEVER_AN_ID = /^(totals?|[-=:_*]*)$/i;

/** The label of a last row such as "Total,3". */
const TOTAL = /^(grand |sub)?totals?( \p{L}+)?:?$|^count:?$/iu;

const COURSE_CODE = /^[A-Z]{2,}[ -]?\d{3,5}[A-Z]?$/;

export type RosterRow = string[];
/** Whether a cell holds an id that somebody handed in. */
export type IsKnown = (cell: string) => boolean;

export function isHeading(cell: string): boolean {
  return ID_HEADING.test(cell) || OTHER_HEADING.test(cell);
}

/** Sorts a column's rows into its headings, the students' rows, and those in which it is `blank`. */
export function readColumn(
  rows: RosterRow[],
  column: number,
  isKnown: IsKnown,
  headingAt?: number,
): { headings: RosterRow; withId: RosterRow[]; blank: RosterRow[] } {
  const { headings = [], body } = splitAtHeading(rows, column, isKnown, headingAt);
  const heading = headings[column];
  const cells = body.map((row) => row[column] ?? "");
  const isId = idTest(cells, isKnown);
  // Lower down, a heading may come again, and a row with nothing else in it may be a section's title.
  const isLabel = (cell: string, row: RosterRow): boolean =>
    cell === heading ||
    NEVER_AN_ID.test(cell) ||
    TOTAL.test(cell) ||
    (/^\d+$/.test(cell) && row.some((other) => TOTAL.test(other))) ||
    (!isId(cell) && (ID_HEADING.test(cell) || (isAlone(row) && isPhrase(cell))));
  const withId = body.filter((row, at) => isKnown(cells[at]!) || !isLabel(cells[at]!, row));
  return { headings, withId, blank: body.filter((row) => !row[column]) };
}

/** Whatever is above the first student is a title or a heading. */
function splitAtHeading(
  rows: RosterRow[],
  column: number,
  isKnown: IsKnown,
  headingAt?: number,
): { headings?: RosterRow; body: RosterRow[] } {
  const cells = rows.map((row) => row[column] ?? "");
  const firstKnown = cells.findIndex(isKnown);
  const above = firstKnown < 0 ? rows : rows.slice(0, firstKnown);
  const isList = mostly(rows.slice(Math.max(0, firstKnown)), isAlone);
  headingAt ??= above.findIndex(
    (row, at) =>
      (ID_HEADING.test(cells[at]!) || row.some((cell) => OTHER_HEADING.test(cell))) &&
      (isList || !isAlone(row)),
  );
  if (headingAt >= 0) return { headings: rows[headingAt], body: rows.slice(headingAt + 1) };

  const isId = idTest(cells, isKnown);
  // A course's code is like an id, but it is in capitals, and is unlike the rows or the ids below it.
  const isTitle = (row: RosterRow, cell: string): boolean => {
    const isCode = isAlone(row) && COURSE_CODE.test(cell);
    const standsOut = hasCapital(cell) && !mostly(cells.slice(1), hasCapital);
    return !isId(cell) || (standsOut && (isCode || isAlone(row) !== isList));
  };
  const start = rows.findIndex((row, at) => at === firstKnown || !isTitle(row, cells[at]!));
  const isHeaded = start > 0 && !isList && !isAlone(rows[start - 1]!);
  return { headings: isHeaded ? rows[start - 1] : undefined, body: rows.slice(Math.max(0, start)) };
}

/**
 * Gives a test of whether a cell is like the column's ids. A doubtful cell passes, because a title
 * that is reported as a missing student is easy to spot, and a student who is left out is not.
 */
function idTest(cells: string[], isKnown: IsKnown): (cell: string) => boolean {
  const firstKnown = cells.findIndex(isKnown);
  const sample = cells.slice(firstKnown < 0 ? cells.length / 2 : firstKnown).filter(Boolean);
  const haveSpaces = mostly(sample, (cell) => /\s/.test(cell));
  const areUnlikeWords = mostly(sample, (cell) => !isWord(cell));
  return (cell) => {
    if (isPhrase(cell) && !haveSpaces) return false;
    return !NEVER_AN_ID.test(cell) && !(isWord(cell) && areUnlikeWords);
  };
}

/** "CS101 Fall 2026" and "sep=;" are phrases. "AB 123" is not. */
function isPhrase(cell: string): boolean {
  return /[:=]/.test(cell) || (/\s/.test(cell) && /\p{L}{4}|\s\S+\s+\p{L}/u.test(cell));
}

/** "Matricule" and "UNI" look like words, and "jsmith" and "AB123" do not. */
function isWord(cell: string): boolean {
  return /^\p{Lu}[^\d@]*$/u.test(cell);
}

function hasCapital(cell: string): boolean {
  return /\p{Lu}/u.test(cell);
}

function isAlone(row: RosterRow): boolean {
  return row.filter(Boolean).length === 1;
}

export function firstFullRow(rows: RosterRow[]): RosterRow {
  const isList = mostly(rows, isAlone);
  return rows.find((row) => isAlone(row) === isList) ?? rows[0]!;
}

function mostly<Item>(items: Item[], test: (item: Item) => boolean): boolean {
  return items.filter(test).length * 2 > items.length;
}
