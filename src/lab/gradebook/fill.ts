// Works out which cells of a course system's gradebook get which marks.
import { UsageError } from "../../core/errors.ts";
import { count, excerpt, figure, listed } from "../../core/words.ts";
import { studentKey } from "../course/student.ts";
import { countIfMost, finalScore, hasOwnWork } from "./grade.ts";
import type { Grade, GradeFlag } from "./grade.ts";
import { indexed } from "./indexed.ts";
import { ID_HEADING } from "./roster-column.ts";
import type { Roster } from "./roster.ts";
import { numberIn } from "./sheet.ts";
import type { CellEdit } from "./sheet.ts";

/** How Canvas shows a student who is excused, and one who was not set the assignment. */
const EXEMPT = /^(EX|N\/A)$/i;
/** Moodle shows "-" for no mark. */
const NO_MARK = /^-?$/;
/** Canvas's totals, and Moodle's other ways to show a mark. Neither is imported as points. */
const NOT_POINTS = /\((percentage|letter|feedback)\)$|^maximum grade$/i;

/** If most of the class has one of these flags, the lab is not the one that they were set. */
const WRONG_LAB: Partial<Record<GradeFlag, string>> = {
  "other-questions":
    "answer questions that this lab lacks. Name your file of them with --questions.",
  "fewer-steps": "lack some of the steps. Name the steps that you set with --steps.",
  "no-closing":
    "come from a lab with no closing questions. Add --skip-closing to leave those out of the total.",
};

interface Filling {
  edits: CellEdit[];
  /** What was done, in a sentence or two. */
  account: string;
}

/** `outOf` is the total that the instructor wants the marks scaled to. */
export function fillColumn(
  rows: Grade[],
  roster: Roster,
  named: string,
  outOf: number | undefined,
): Filling {
  const column = columnNamed(named, roster);
  for (const [name, problem] of Object.entries(WRONG_LAB)) {
    if (countIfMost(rows, name)) throw new UsageError(`Most submissions ${problem}`);
  }
  const total = rows[0]!.maxScore;
  const stated = statedMaximum(column, roster);
  const scale = checkedTotal(total, numberIn(stated), outOf, roster.headings[column]!) / total;
  const samples = [stated, ...roster.students.map(({ row }) => row[column])];
  const point = samples.some((cell) => /\d,\d/.test(cell ?? "")) ? "," : ".";

  const byStudent = indexed(rows.filter(hasOwnWork), ({ enrolled }) =>
    enrolled ? [studentKey(enrolled.id)] : [],
  );
  const places = new Map(roster.sheet.rows.map((row, at) => [row, at]));
  const edits: CellEdit[] = [];
  const exempt: string[] = [];
  let [marked, replaced, kept, unclear] = [0, 0, 0, 0];
  for (const { id, row, isTestStudent } of roster.students) {
    const before = row[column] ?? "";
    const own = byStudent.get(studentKey(id)) ?? [];
    // Two files from one student give a mark only if they agree on it.
    const [score = null, ...rivals] = new Set(own.map(finalScore));
    if (score === null || rivals.length > 0) kept += Number(!isTestStudent);
    else if (EXEMPT.test(before)) exempt.push(id);
    else {
      const mark = Math.round(score * scale * 100) / 100;
      marked++;
      if (own.some(({ flags }) => flags.includes("unclear"))) unclear++;
      if (numberIn(before) === mark) continue;
      if (!NO_MARK.test(before)) replaced++;
      edits.push({ row: places.get(row)!, column, text: String(mark).replace(".", point) });
    }
  }
  const account = [
    `"${roster.headings[column]}" has marks for ${count(marked, "student")}, out of ${figure(total * scale)}`,
    scale === 1 ? "." : `, scaled from ${figure(total)}.`,
    replaced ? ` ${count(replaced, "earlier mark")} changed.` : "",
    kept ? ` Left as they were: ${count(kept, "student")} with no mark.` : "",
    unclear ? ` ${count(unclear, "student")} got nothing for an unclear answer.` : "",
    exempt.length ? ` Left excused or not assigned: ${listed(exempt)}.` : "",
  ].join("");
  return { edits, account };
}

/** "Lab 1" is enough for Canvas's "Lab 1 (5512)" and Moodle's "Assignment: Lab 1 (Real)". */
function columnNamed(named: string, roster: Roster): number {
  const { file, headings } = roster;
  const titleOf = (heading: string): string =>
    heading.normalize("NFKC").replace(/\s*\([^()]*\)$/, "");
  const readings = [String, titleOf, (heading: string) => titleOf(heading).replace(/^.*?:/, "")];
  const columns = [...headings.keys()];
  const [matches = []] = readings
    .map((read) => columns.filter((at) => studentKey(read(headings[at]!)) === studentKey(named)))
    .filter((some) => some.length > 0);
  const fit = matches.filter((at) => !whyNotMarks(at, roster));
  if (fit.length === 1) return fit[0]!;

  const quoted = (some: number[]): string => listed(some.map((at) => `"${headings[at]}"`));
  if (fit.length > 1) {
    throw new UsageError(
      `--column "${named}" fits ${quoted(fit)} in ${file}. Give one whole heading.`,
    );
  }
  const choices = columns.filter((at) => headings[at] && !whyNotMarks(at, roster));
  const problem = matches.length
    ? `Column ${quoted(matches.slice(0, 1))} of ${file} ${whyNotMarks(matches[0]!, roster)}.`
    : `${file} has no column "${named}".`;
  throw new UsageError(
    choices.length
      ? `${problem} Those that can take marks are ${quoted(choices)}.`
      : `${problem} Export the gradebook with the assignment's column in it.`,
  );
}

function whyNotMarks(column: number, roster: Roster): string | undefined {
  const { headings, idColumn, pointsPossible, students } = roster;
  const heading = headings[column]!;
  if (column === 0 || column === idColumn || ID_HEADING.test(heading)) return "names the students";
  if (NOT_POINTS.test(heading) || pointsPossible?.[column]?.startsWith("(")) {
    return "is not one that takes points";
  }
  if (heading === "Grade" && headings[column + 1] === "Scale") return "takes words from a scale";
  const other = students
    .map(({ row }) => row[column] ?? "")
    .find((cell) => !EXEMPT.test(cell) && !NO_MARK.test(cell) && !/^-?[\d.,]+$/.test(cell));
  return other && `holds "${excerpt(other, 30)}", which is not a mark`;
}

/**
 * What the column is out of. Canvas has a row for that, and Moodle's worksheet has a column, but
 * Moodle's gradebook export does not say.
 */
function statedMaximum(column: number, roster: Roster): string | undefined {
  const { pointsPossible, headings, students } = roster;
  if (pointsPossible) return pointsPossible[column];
  return /^maximum grade$/i.test(headings[column + 1] ?? "")
    ? students[0]!.row[column + 1]
    : undefined;
}

/**
 * A column out of 40 for a lab out of 30 may want the marks scaled, or may leave 10 for something
 * else. Only the instructor knows which.
 */
function checkedTotal(
  total: number,
  stated: number | undefined,
  outOf: number | undefined,
  heading: string,
): number {
  if (total === 0)
    throw new UsageError("These steps carry no marks, so there are none to fill in.");
  if (outOf && stated && outOf > stated) {
    throw new UsageError(
      `--out-of ${outOf} is more than the ${stated} that "${heading}" is out of.`,
    );
  }
  if (outOf !== undefined) return outOf;
  if (stated === total) return total;
  const unscaled = `--out-of ${total} to write them as they are`;
  throw new UsageError(
    stated
      ? `"${heading}" is out of ${stated}, and the lab is out of ${total}. Add --out-of ${stated} ` +
          `to scale the marks${stated > total ? `, or ${unscaled}` : ""}.`
      : `The roster does not say what "${heading}" is out of, and the lab is out of ${total}. ` +
          `Add --out-of N to scale the marks to N, or ${unscaled}.`,
  );
}
