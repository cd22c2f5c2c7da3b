// What every part of the page knows about the student's work, and how it changes it.
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Lab, NumberedQuestion } from "../../lab/course/lab.ts";
import type { LabPageData } from "../../lab/course/page-data.ts";
import { submissionName } from "../../lab/course/student.ts";
import { judgeAnswer, markWork } from "../../lab/marking/marking.ts";
import type { Mark, Status } from "../../lab/marking/marking.ts";
import { submissionOf, submissionText } from "../../lab/marking/submission.ts";
import { download } from "./files.tsx";
import { withAllTyped } from "./progress.ts";
import type { Change, Progress } from "./progress.ts";
import type { Store } from "./store.ts";

/** One student's copy of the lab. */
export interface Copy {
  lab: Lab;
  store: Store;
  data: LabPageData;
  /** It has changes that are neither stored nor saved to a file. */
  isAtRisk?: boolean;
}

/** An `unchecked` answer has been typed, and the student has not asked whether it is right. */
export type Standing = Status | "unchecked";

export interface WorkInPage extends Copy {
  progress: Progress;
  /** The marks of the mode's goals, by their names. */
  goals: Map<string, Mark>;
  standingOf(question: NumberedQuestion): Standing;
  change(change: Change): void;
  /** Downloads the submission, and gives its name. */
  save(): Promise<string>;
}

export function useWork(copy: Copy): WorkInPage {
  const { lab, store } = copy;
  const { progress } = store;
  const [, redraw] = useState({});
  const [goals, setGoals] = useState(new Map<string, Mark>());

  useLayoutEffect(() => {
    void markWork(lab, { answers: {}, mode: progress.mode }).then(({ questions }) =>
      setGoals(new Map(questions.map((mark) => [mark.name, mark]))),
    );
  }, [progress.mode]);
  useEffect(() => {
    const catchUp = (): void => (store.catchUp(), redraw({}));
    catchUp();
    addEventListener("storage", catchUp);
    return () => removeEventListener("storage", catchUp);
  }, []);

  return {
    ...copy,
    progress,
    goals,
    standingOf(question) {
      if (question.kind === "mode") return goals.get(question.name)?.status ?? "blank";
      const { last, typed } = progress.answers[question.name]!;
      const { status } = judgeAnswer(question, typed ?? last);
      const isUnchecked = typed !== undefined && (status === "right" || status === "wrong");
      return isUnchecked ? "unchecked" : status;
    },
    change(change) {
      store.change(change);
      copy.isAtRisk = !store.isStored;
      redraw({});
    },
    async save() {
      store.catchUp();
      const name = submissionName(lab.spec.student);
      download(name, submissionText(await submissionOf(lab, withAllTyped(store.progress))));
      copy.isAtRisk = false;
      return name;
    },
  };
}
