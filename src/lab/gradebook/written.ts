// The answers that need a person: those written in a student's own words, and those that the marker
// could not judge. `grade --written` exports them as a table to type marks into.
import { hashOf } from "../../core/hash.ts";
import { tabulate } from "../../report/report.ts";
import type { Table } from "../../report/report.ts";
import { modeStepOf, questionsOf } from "../course/lab.ts";
import type { NumberedQuestion } from "../course/lab.ts";
import { LOOP_QUESTION } from "../course/loop-file.ts";
import { MODE_FILE } from "../course/mode-file.ts";
import { answerTo } from "../course/question.ts";
import { studentKey } from "../course/student.ts";
import type { GoalResult } from "../marking/loop-goals.ts";
import { hasOwnWork, wasAsked } from "./grade.ts";
import type { Grade } from "./grade.ts";

export interface WrittenRow {
  grade: Grade;
  id: string;
  name: string;
  ask: string;
  answer: string;
  modelAnswer: string;
  /** The most that it can earn. */
  marks: number;
  /** Whether it is an answer in the student's own words. */
  isProse: boolean;
  /** What the instructor should know while marking it. */
  note: string;
  /**
   * A hash of the student and the answer, which finds the row again when the marks are read back.
   * The student's id would not do, since a spreadsheet turns 007 into 7. It also means that a mark
   * for an answer that has since been replaced is not used.
   */
  ref: string;
}

const WHY_LISTED: Record<string, string> = {
  "set-aside": "Its lab had another key, so it is not marked.",
  unreadable: "It could not be read, so it has no marks.",
};
const NOT_ASKED = "Its lab did not have this question.";

/** Sorted by question, so that the instructor needs one model answer in mind at a time. */
export function writtenRows(grades: Grade[]): WrittenRow[] {
  const { compare } = new Intl.Collator("en", { numeric: true });
  return grades.flatMap(rowsOf).sort((a, b) => compare(a.id, b.id));
}

/** The rows come from the student's own copy of the lab, since a model answer can depend on that. */
function rowsOf(grade: Grade): WrittenRow[] {
  if (!hasOwnWork(grade)) return [];
  const { lab, submission } = grade.work;
  const source = submission.mode?.source ?? "";
  const rows = questionsOf(lab).flatMap((question, at) => {
    const { id, name, kind, marks } = question;
    const { answer, status, goals } = grade.questions[at]!;
    const isProse = kind === "written";
    const tested = name === LOOP_QUESTION && answer ? goalsNote(goals) : "";
    const note = wasAsked(grade, name) ? (WHY_LISTED[status] ?? tested) : NOT_ASKED;
    if (!isProse && !note) return [];
    const shown = { ask: plainQuestion(question), modelAnswer: answerTo(question) ?? "" };
    return { id, name, marks, isProse, note, ...shown, answer: kind === "mode" ? source : answer };
  });
  const mode = modeStepOf(lab)?.mode;
  if (mode) {
    const shown = { ask: "The student's mode.", modelAnswer: mode.solution ?? "", answer: source };
    rows.push({ id: MODE_FILE, name: MODE_FILE, marks: 0, isProse: false, note: "", ...shown });
  }
  return rows.map((row) => {
    const hash = hashOf([studentKey(submission.student), row.name, row.answer]);
    return { ...row, grade, ref: `ref-${hash.slice(0, 12)}` };
  });
}

export function goalsNote(goals: GoalResult[] | undefined): string {
  if (!goals) return "It was not tested with submit --run.";
  const met = goals.filter(({ isMet }) => isMet).length;
  const unmet = goals.flatMap(({ goal, hint }) => (hint ? `Not met: ${goal}. ${hint}` : []));
  return [`Its recorded test meets ${met} of ${goals.length} goals.`, ...unmet].join("\n");
}

export function plainQuestion({ ask, options = [], plainLines }: NumberedQuestion): string {
  return plainLines?.join("\n") ?? withoutMarkdown([ask, ...options].join("\n"));
}

/** Code goes in quotes, since a mode's name, such as all, would otherwise read as a word. */
export function withoutMarkdown(text: string): string {
  return text.replace(/`([^`\n]+)`/g, "‘$1’").replaceAll("**", "");
}

export function writtenTable(rows: WrittenRow[]): Table {
  return tabulate(rows, [
    { name: "Question", cell: ({ id }) => id },
    { name: "Student", cell: ({ grade }) => grade.student },
    { name: "Answer", cell: ({ answer }) => answer },
    { name: "Marks", cell: ({ grade, name }) => grade.byHand.get(name)?.score ?? "" },
    { name: "Model answer", cell: ({ modelAnswer }) => modelAnswer },
    { name: "What was asked", cell: ({ ask }) => ask },
    { name: "Out of", cell: ({ marks }) => marks },
    { name: "Comment", cell: ({ grade, name }) => grade.byHand.get(name)?.comment ?? "" },
    { name: "Note", cell: ({ note }) => note },
    { name: "Ref", cell: ({ ref }) => ref },
  ]);
}
