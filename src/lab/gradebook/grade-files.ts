// Marks each file that was handed in. The instructor's lab decides the steps, the scenario and the
// total: a submission only says who it is from, and what they answered.
import { UsageError } from "../../core/errors.ts";
import { listed } from "../../core/words.ts";
import { buildLab, copyFor, questionsOf } from "../course/lab.ts";
import type { Lab } from "../course/lab.ts";
import { automaticMarks } from "../course/question.ts";
import { DEFAULT_SPEC } from "../course/spec.ts";
import { CLOSING_STEP, stepsNamed } from "../course/step-numbers.ts";
import { notAStudent } from "../course/student.ts";
import { solve } from "../key/solve.ts";
import { fingerprintsOf } from "../marking/fingerprint.ts";
import type { Fingerprints } from "../marking/fingerprint.ts";
import { markWork } from "../marking/marking.ts";
import type { Marks } from "../marking/marking.ts";
import { parseSubmission } from "../marking/submission.ts";
import { upToDate } from "../marking/version-1.ts";
import { flag, unmarked } from "./grade.ts";
import type { Grade } from "./grade.ts";
import { uploaderLabel } from "./uploader.ts";
import type { Upload } from "./uploader.ts";

export async function gradeFiles(uploads: Upload[], lab: Lab): Promise<Grade[]> {
  const fingerprints = await fingerprintsOf(lab);
  const rows: Grade[] = [];
  for (const upload of uploads) rows.push(await gradeFile(upload, lab, fingerprints));
  return rows;
}

export function withoutClosing(lab: Lab): Lab {
  return { ...lab, steps: lab.steps.filter(({ number }) => number !== CLOSING_STEP) };
}

export function automaticTotal(lab: Lab): number {
  return questionsOf(lab).reduce((sum, question) => sum + automaticMarks(question), 0);
}

async function gradeFile(upload: Upload, lab: Lab, fingerprints: Fingerprints): Promise<Grade> {
  const { file, read, uploader } = upload;
  const named = file.replace(/.*\//s, "").replace(/[._]submission.*|\.\w+$/i, "");
  const row = unmarked(uploader ? uploaderLabel(uploader) : named, automaticTotal(lab), upload);
  if (!read) return row;
  let submission;
  try {
    submission = await upToDate(parseSubmission(await read(), file), lab);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return flag(row, "unreadable", error.message);
  }
  const { student, answers } = submission;
  const doubt = notAStudent(student);
  if (doubt) flag(row, "no-id", `${file}: ${doubt}.`);

  const copy = solve(await copyFor(student, lab));
  const own = lab.steps.at(-1)?.number === CLOSING_STEP ? copy : withoutClosing(copy);
  const absent = own.steps
    .filter(({ questions }) => questions.length && !questions.some(({ name }) => answers[name]))
    .map(({ number }) => number);
  const steps = absent.filter((number) => number !== CLOSING_STEP);
  if (steps.length > 0) flag(row, "fewer-steps", `Its lab was made without ${stepsNamed(steps)}.`);
  if (absent.includes(CLOSING_STEP)) flag(row, "no-closing", "Its lab had no closing questions.");

  const marks = await markWork(own, submission, fingerprints);
  const lacked = marks.questions.filter(
    ({ name, step, maxScore }) => maxScore > 0 && !answers[name] && !absent.includes(step),
  );
  if (lacked.length > 0) {
    flag(row, "fewer-questions", `Its lab was made without ${listed(lacked.map(({ id }) => id))}.`);
  }
  const unknown = await unknownQuestions(marks.others, lab);
  if (unknown.length > 0) {
    flag(row, "other-questions", `Not marked, as this lab lacks them: ${listed(unknown)}.`);
  }
  const setAside = marks.questions.filter(({ status }) => status === "set-aside");
  if (setAside.length > 0) {
    const ids = listed(setAside.map(({ id }) => id));
    flag(row, "other-version", `Set aside, as its lab had another key: ${ids}.`);
  }
  return { ...row, ...marks, student, work: { submission, lab: own } };
}

/**
 * Names the instructor's own questions that were answered, but that `grade` was not given. The
 * built-in questions of a step that was not set are left out.
 */
async function unknownQuestions(
  others: Marks["others"],
  { spec, bundled }: Lab,
): Promise<string[]> {
  if (others.length === 0) return [];
  const known = [...questionsOf(await buildLab(DEFAULT_SPEC, bundled)), ...(spec.questions ?? [])];
  // An old submission can hold a label, such as 2f, in place of a name. No name starts with a digit.
  return others
    .map(({ name }) => name)
    .filter((name) => !/^\d/.test(name) && !known.some((question) => question.name === name));
}
