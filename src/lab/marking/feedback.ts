// What `submit` and `see` tell a student about their answers.
import { count, excerpt } from "../../core/words.ts";
import { tabulate, text } from "../../report/report.ts";
import type { Block, Report } from "../../report/report.ts";
import type { Lab } from "../course/lab.ts";
import { LOOP_FILE, LOOP_QUESTION } from "../course/loop-file.ts";
import { isDone } from "./marking.ts";
import type { Mark, Marks } from "./marking.ts";

export interface Feedback {
  marks: Marks;
  warnings: string[];
  /** The file to hand in, or what to do `instead` of handing it in. */
  file: string;
  instead?: string;
}

/** The score leaves out the closing questions, which `submit` cannot mark. */
export function feedbackReport(lab: Lab, { marks, warnings, file, instead }: Feedback): Report {
  const { student } = lab.spec;
  const { score, questions } = marks;
  const ofKind = (wanted: Mark["kind"]): Mark[] => questions.filter(({ kind }) => kind === wanted);
  const maxScore = ofKind("closing").reduce((left, mark) => left - mark.maxScore, marks.maxScore);
  const given = (kind: Mark["kind"], status: Mark["status"]): string => {
    const done = ofKind(kind).filter((mark) => mark.status === status).length;
    return `${done} of ${count(ofKind(kind).length, `${kind} answer`)}`;
  };
  const isFinished = questions.every(({ status }) => isDone(status));
  return {
    source: [],
    title: `The lab of ${student}`,
    details: verdictBlocks(questions),
    summary: [
      ...warnings.map((warning) => text(warning, "bad")),
      text(
        `${score} of ${count(maxScore, "mark")} so far. You have given ${given("written", "written")} ` +
          `and ${given("closing", "saved")}, which your instructor marks.`,
        isFinished ? "good" : undefined,
      ),
      instead ? text(instead, "bad") : text(`The file to hand in is ${file}`),
    ],
    csv: tabulate(questions, [
      { name: "Question", cell: ({ id }) => id },
      { name: "Status", cell: ({ status }) => status },
      { name: "Answer", cell: ({ answer }) => answer },
      { name: "Hint", cell: ({ hint }) => hint ?? "" },
    ]),
    json: {
      student,
      ...marks,
      maxScore,
      warnings: instead ? [instead, ...warnings] : warnings,
      file,
    },
  };
}

const LABELS = {
  right: "right",
  written: "written",
  saved: "saved",
  blank: "not answered",
} as const;

export function verdictBlocks(marks: Mark[]): Block[] {
  const grouped = Object.entries(LABELS).flatMap(([status, label]) => {
    const ids = marks.filter((mark) => mark.status === status).map(({ id }) => id);
    return ids.length ? [[label, ids.join(" ")]] : [];
  });
  const hinted = marks
    .filter(({ status }) => status === "wrong" || status === "unreadable")
    .map(({ id, status, answer, hint }) => [
      status === "wrong" ? `${id} is wrong` : `could not read ${id}`,
      `${answer && `You wrote: ${excerpt(answer, 50)}\n`}${hint}`,
    ]);
  const rows = [...grouped, ...hinted, ...marks.flatMap(goalRows)];
  return rows.length ? [{ kind: "dialogue", rows }] : [];
}

/** A program that does not start fails every goal for one reason, which is given once. */
function goalRows({ name, status, goals }: Mark): string[][] {
  if (!goals) {
    const advice = `To test ${LOOP_FILE} as it is now:\nnode lab.mjs submit --run "python3 ${LOOP_FILE}"`;
    return name === LOOP_QUESTION && status === "written" ? [["not tested", advice]] : [];
  }
  return goals.map(({ goal, isMet, hint }, at) => {
    const isRepeat = hint === goals[at - 1]?.hint;
    const label = `goal ${at + 1} ${isMet ? "is met" : "is not met"}`;
    return [label, isMet || isRepeat ? goal : `${goal}\n${hint}`];
  });
}
