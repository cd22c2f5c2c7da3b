// What `grade` prints: how the class did, whom to look into, and what they got wrong at first.
import { count, excerpt, figure, listed } from "../../core/words.ts";
import { heading, tabulate, text } from "../../report/report.ts";
import type { Block, Cell, Column, Report } from "../../report/report.ts";
import { questionsOf } from "../course/lab.ts";
import type { Lab } from "../course/lab.ts";
import { automaticMarks } from "../course/question.ts";
import { CLOSING_STEP, stepsNamed } from "../course/step-numbers.ts";
import type { Mark } from "../marking/marking.ts";
import { countIfMost, FLAGS } from "./grade.ts";
import type { Grade, GradeFlag } from "./grade.ts";
import { mistakesOf } from "./mistakes.ts";
import type { Mistakes } from "./mistakes.ts";
import { answerBlocks } from "./student-page.ts";
import { uploaderLabel } from "./uploader.ts";
import { plainQuestion } from "./written.ts";

interface View {
  /** Whether to give every row and note, in place of one screen. */
  isWhole: boolean;
  /** Where the written answers are being exported to. */
  writtenFile?: string;
  /** What went into the gradebook. */
  account?: string;
}

/** A class this small has its table on the one screen. */
const FEW_ROWS = 5;
/** The lines of one screen that are left for flags and wrong answers. */
const LIST_LINES = 10;

/** What the instructor may have left out of the command, if most of the class has a flag. */
const ADVICE: Partial<Record<GradeFlag, string>> = {
  "other-version": "came from another scenario or version. If you set your own, add --scenario.",
  "other-questions": "answered other questions. If you set your own, add --questions.",
  "fewer-steps": "left out steps. If you set fewer, name them with --steps.",
  "fewer-questions": "lacked some questions. Give --questions the file that the class had.",
  "no-closing": "had no closing questions. To leave those out of the total, add --skip-closing.",
  mismatch: "had an id that the roster does not confirm. To mark by uploader, add --accept all.",
};

export function gradeReport(rows: Grade[], lab: Lab, view: View): Report {
  const mistakes = mistakesOf(rows, lab);
  const isListed = view.isWhole || rows.length <= FEW_ROWS;
  const flagLines = isListed ? [] : flagRows(rows);
  const room = LIST_LINES - flagLines.length - (view.account ? 2 : 0);
  const details = view.isWhole
    ? [...studentBlocks(rows, lab), ...allMistakes(mistakes), ...onlySubmission(rows)]
    : [
        ...(isListed ? studentBlocks(rows, lab) : oneLineEach(flagLines)),
        ...worstMistakes(mistakes, Math.min(isListed ? 3 : 5, room)),
      ];
  return {
    source: [],
    title: `Marks for ${stepsNamed(lab.spec.steps)} of the ${lab.spec.scenario?.name ?? "ravi"} lab`,
    details,
    summary: [...advice(rows), text(conclusion(rows, view))],
    next: view.isWhole ? [] : ["Add --details for every student, note and question."],
    csv: spreadsheet(rows, lab),
    json: rows.map(({ student, score, maxScore, flags, notes, upload, work, ...row }) => ({
      ...{ student, score, maxScore, flags, notes, file: upload?.file ?? null },
      uploader: upload?.uploader ? uploaderLabel(upload.uploader) : null,
      typedId: work?.submission.student ?? null,
      questions: row.questions,
      others: row.others,
    })),
  };
}

const TOTALS: Column<Grade>[] = [
  { name: "Student", cell: ({ student }) => student },
  { name: "Score", cell: ({ score }) => score },
  { name: "Out of", cell: ({ maxScore }) => maxScore },
];
const FLAG_COLUMN: Column<Grade> = { name: "Flags", cell: ({ flags }) => flags.join(" ") };

function scoreColumn(name: string, isIn: (mark: Mark) => boolean): Column<Grade> {
  const cell = ({ score, questions }: Grade): Cell =>
    score === null ? null : questions.filter(isIn).reduce((sum, mark) => sum + mark.score, 0);
  return { name, cell };
}

function spreadsheet(rows: Grade[], lab: Lab): Report["csv"] {
  const byHand = countedByHand(rows);
  return tabulate(rows, [
    ...TOTALS,
    FLAG_COLUMN,
    { name: "Notes", cell: ({ notes }) => notes.join(" ") },
    { name: "File", cell: ({ upload }) => upload?.file ?? null },
    ...questionsOf(lab)
      .filter(({ kind, id }) => kind !== "written" || byHand.includes(id))
      .map(({ id, name }) => scoreColumn(id, (mark) => mark.name === name)),
  ]);
}

function studentBlocks(rows: Grade[], lab: Lab): Block[] {
  const byHand = countedByHand(rows);
  const byStep = lab.steps
    .filter(({ questions }) =>
      questions.some((one) => automaticMarks(one) || byHand.includes(one.id)),
    )
    .map(({ number }) =>
      scoreColumn(
        number === CLOSING_STEP ? "Closing" : `S${number}`,
        ({ step }) => step === number,
      ),
    );
  const flagged = rows.filter(({ notes }) => notes.length > 0);
  const table = tabulate(rows, [
    ...TOTALS,
    ...byStep,
    { ...FLAG_COLUMN, shown: flagged.length > 0 },
  ]);
  const notes = flagged.map((row) => [row.student, row.notes.join("\n")]);
  const toLookInto: Block[] = [heading("To look into"), { kind: "dialogue", rows: notes }];
  return [{ kind: "table", ...table }, ...(notes.length > 0 ? toLookInto : [])];
}

function onlySubmission(rows: Grade[]): Block[] {
  const handedIn = rows.filter(({ work }) => work);
  return handedIn.length === 1 ? answerBlocks(handedIn[0]!) : [];
}

function flagRows(rows: Grade[]): Cell[][] {
  return Object.entries(FLAGS).flatMap(([name, meaning]) => {
    const some = rows.filter(({ flags }) => flags.includes(name as GradeFlag));
    const students = some.map(({ student }) => excerpt(student, 30)).join(", ");
    return some.length > 0 ? [[some.length, name, `${meaning}: ${students}`]] : [];
  });
}

function oneLineEach(rows: Cell[][], caption?: string): Block[] {
  return rows.length > 0 ? [{ kind: "dialogue", caption, rows, oneLineEach: true }] : [];
}

function commonAnswers({ common }: Mistakes): string[] {
  return common.slice(0, 3).map(({ answer, students }) => `${answer} (${students})`);
}

function worstMistakes(mistakes: Mistakes[], most: number): Block[] {
  const worst = mistakes.toSorted((a, b) => b.wrong - a.wrong).slice(0, Math.max(0, most));
  const rows = worst.map((one) => [
    one.question.id,
    `${one.wrong} of ${one.answered}`,
    commonAnswers(one).join("; "),
  ]);
  return oneLineEach(rows, "Most often wrong at first");
}

function allMistakes(mistakes: Mistakes[]): Block[] {
  const caption = "The questions are the class copy's. Each student's has figures of its own.";
  const rows = mistakes.map((one) => {
    const ask = plainQuestion({ ...one.question, options: [] });
    const lines = [excerpt(ask, 160), ...commonAnswers(one)];
    return [one.question.id, `${one.wrong} of ${one.answered}`, lines.join("\n")];
  });
  return rows.length > 0
    ? [heading("Wrong first answers"), { caption, kind: "dialogue", rows }]
    : [];
}

function advice(rows: Grade[]): Block[] {
  return Object.entries(ADVICE).flatMap(([name, words]) => {
    const some = countIfMost(rows, name);
    const isWorthSaying = some > (name === "mismatch" ? FEW_ROWS : 0);
    return isWorthSaying ? [text(`${count(some, "submission")} ${words}`, "bad")] : [];
  });
}

function countedByHand(rows: Grade[]): string[] {
  const { questions = [] } = rows.find(({ score }) => score !== null) ?? {};
  return questions.flatMap(({ id, kind, maxScore }) => (kind === "written" && maxScore ? id : []));
}

function conclusion(rows: Grade[], { writtenFile, account }: View): string {
  const scores = rows.flatMap(({ score }) => score ?? []).sort((a, b) => a - b);
  if (scores.length === 0) return "Nothing could be marked.";
  const mean = scores.reduce((sum, score) => sum + score, 0) / scores.length;
  const range =
    scores.length > 1 ? `, from ${figure(scores[0]!)} to ${figure(scores.at(-1)!)}` : "";
  const byHand = countedByHand(rows);
  const where = writtenFile
    ? `Mark them in ${writtenFile}.`
    : "Export them with --written FILE.csv.";
  return [
    `${scores.length} of ${rows.length} marked, with a mean of ${figure(mean)} out of ${figure(rows[0]!.maxScore)}${range}.`,
    byHand.length > 0
      ? `Your marks for ${listed(byHand)} are in the score.`
      : `Written answers are not in the score. ${where}`,
    ...(account ? [account] : []),
  ].join("\n");
}
