// The table of written answers that `grade --written` exports for marking by hand.
import type { Table } from "../../report/report.ts";
import { modeStepOf, questionsOf } from "../course/lab.ts";
import type { Lab } from "../course/lab.ts";
import { MODE_FILE } from "../course/mode-file.ts";
import type { Grade } from "./gradebook.ts";

/** Sorted by question, so that the instructor needs one model answer in mind at a time. */
export function writtenAnswers(rows: Grade[], lab: Lab): Table {
  const marked = rows.flatMap(({ work, ...row }) => (work ? [{ ...row, ...work }] : []));
  const ids = questionsOf(lab).flatMap(([id, { kind }]) => (kind === "written" ? [id] : []));
  const answers = ids.flatMap((id) =>
    marked.flatMap(({ student, questions, lab: own }) => {
      // The student's own, since a model answer can depend on the variant.
      const question = new Map(questionsOf(own)).get(id);
      if (question?.kind !== "written") return [];
      const answer = questions.find((mark) => mark.id === id)?.answer ?? "";
      return [[id, student, answer, "", question.modelAnswer, question.ask.replaceAll("`", "")]];
    }),
  );
  const modes = marked.flatMap(({ student, modeSource = "", lab: own }) => {
    const mode = modeStepOf(own)?.mode;
    return mode ? [[MODE_FILE, student, modeSource, "", mode.solution, "The student's mode."]] : [];
  });
  return {
    columns: ["Question", "Student", "Answer", "Marks", "Model answer", "What was asked"],
    rows: [...answers, ...modes],
  };
}
