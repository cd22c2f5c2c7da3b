// A row of the class's marks, and the flags that it can carry.
import type { Lab } from "../course/lab.ts";
import type { Mark, Marks } from "../marking/marking.ts";
import type { Submission } from "../marking/submission.ts";
import type { Enrolled } from "./roster.ts";
import type { Upload } from "./uploader.ts";

/** Each flag with what it means. Those that most need the instructor come first. */
export const FLAGS = {
  mismatch: "no mark, the id may not be theirs",
  "wrong-file": "uploaded something else",
  unreadable: "the file is damaged",
  missing: "uploaded nothing",
  duplicate: "more than one file",
  unknown: "not on the roster",
  "no-id": "no id of their own",
  "other-version": "some answers set aside",
  "other-questions": "questions that this lab lacks",
  "fewer-steps": "their lab lacked steps",
  "fewer-questions": "their lab lacked questions",
  "no-closing": "an older lab",
  "to-mark": "answers wait for your marks",
  unclear: "an answer could not be read",
  alike: "a written answer matches another",
  resubmitted: "other files passed over",
  late: "marked as usual",
};
export type GradeFlag = keyof typeof FLAGS;

export interface Grade {
  student: string;
  /** null when there is no mark to give, which is not the same as no marks. */
  score: number | null;
  maxScore: number;
  flags: GradeFlag[];
  /** What the flags mean for this row. They can name other students, so only the instructor sees them. */
  notes: string[];
  questions: Mark[];
  /** Answers to questions that are not in the instructor's lab. */
  others: Marks["others"];
  /** What the instructor typed beside an answer, by the name of its question. */
  byHand: Map<string, HandMark>;
  upload?: Upload;
  /** What was handed in, with the variant of the lab that its id gives. */
  work?: { submission: Submission; lab: Lab };
  /** The student on the roster whose row this is. */
  enrolled?: Enrolled;
}

export interface HandMark {
  /** null if there is only a comment. */
  score: number | null;
  comment: string;
}

export function unmarked(student: string, maxScore: number, upload?: Upload): Grade {
  const nothing = { flags: [], notes: [], questions: [], others: [], byHand: new Map() };
  return { student, score: null, maxScore, upload, ...nothing };
}

export function flag(row: Grade, name: GradeFlag, note: string): Grade {
  if (!row.flags.includes(name)) row.flags.push(name);
  row.notes.push(note);
  return row;
}

/** How many submissions have this flag, if most of them do, and otherwise 0. */
export function countIfMost(rows: Grade[], name: string): number {
  const handedIn = rows.filter(({ work }) => work);
  const flagged = handedIn.filter(({ flags }) => flags.includes(name as GradeFlag)).length;
  return flagged * 2 > handedIn.length ? flagged : 0;
}

/** Whether the row has answers that are known to be its student's own. */
export function hasOwnWork(row: Grade): row is Grade & Required<Pick<Grade, "work">> {
  return row.work !== undefined && !row.flags.includes("mismatch");
}

/** A submission lists every question of the student's copy, even those left blank. */
export function wasAsked({ work }: Grade, name: string): boolean {
  return work?.submission.answers[name] !== undefined;
}

export function isMarkedByHand({ byHand }: Grade, name: string): boolean {
  return typeof byHand.get(name)?.score === "number";
}

/** Whether a question counts, and only the instructor can say what this student earns for it. */
export function awaitsMark(row: Grade, { name, status, maxScore }: Mark): boolean {
  const needsPerson = status === "written" || status === "set-aside" || !wasAsked(row, name);
  return needsPerson && maxScore > 0 && !isMarkedByHand(row, name);
}

/**
 * The mark that may go into a gradebook. There is none while answers await the instructor, since it
 * would be too low.
 */
export function finalScore({ score, flags }: Grade): number | null {
  return flags.includes("to-mark") ? null : score;
}
