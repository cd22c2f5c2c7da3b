// Shows one step. An experiment stays hidden until the student has predicted its result.
import type { VNode } from "preact";
import { listed } from "../../core/words.ts";
import { isQuestion } from "../../lab/course/lab.ts";
import type { LabPart, LabStep, NumberedQuestion } from "../../lab/course/lab.ts";
import { CLOSING_STEP, isExtension } from "../../lab/course/step-numbers.ts";
import { ExperimentView } from "./experiment.tsx";
import { Goal, ModeTask } from "./mode-task.tsx";
import { ProgramQuestion } from "./program-question.tsx";
import { Prose } from "./prose.tsx";
import { QuestionView } from "./question.tsx";
import type { WorkInPage } from "./use-work.ts";

export function StepView({ step, work }: { step: LabStep; work: WorkInPage }): VNode {
  const { number, title, minutes, questions } = step;
  const { parts, awaited } = partsInSight(step, work);
  const lastGoal = questions.findLast(({ kind }) => kind === "mode");
  const view = (part: LabPart): VNode | null => {
    if (typeof part === "string") return <Prose text={part} />;
    if (part.kind === "experiment") return <ExperimentView experiment={part} data={work.data} />;
    if (part.kind === "passage")
      return part.only === "page" ? <Prose text={part.markdown} /> : null;
    if (!isQuestion(part)) return null;
    if (part.kind === "written" && part.file)
      return <ProgramQuestion question={part} file={part.file} work={work} />;
    if (part.kind !== "mode") return <QuestionView question={part} work={work} />;
    return (
      <>
        <Goal question={part} work={work} />
        {part === lastGoal && <ModeTask step={step} work={work} />}
      </>
    );
  };
  const facts = [
    number !== CLOSING_STEP && `Step ${number}`,
    `${minutes} minutes`,
    isExtension(number) && "extension",
  ];

  return (
    <article>
      <p class="eyebrow">{facts.filter(Boolean).join(" · ")}</p>
      <h1 tabIndex={-1}>{title}</h1>
      {parts.map(view)}
      <div role="status">
        {awaited.length > 0 && (
          <p class="locked">
            Answer {listed(awaited.map(({ id }) => id))} to see what happens. A guess will do.
          </p>
        )}
      </div>
    </article>
  );
}

/** It stops at an experiment, or at the student's own mode, while a prediction before that is missing. */
function partsInSight(
  { parts }: LabStep,
  { progress }: WorkInPage,
): { parts: LabPart[]; awaited: NumberedQuestion[] } {
  const awaited: NumberedQuestion[] = [];
  let afterAwaited = 0;
  for (const [at, part] of parts.entries()) {
    if (typeof part === "string") continue;
    if (part.kind === "experiment" || part.kind === "mode") {
      if (awaited.length > 0) return { parts: parts.slice(0, afterAwaited), awaited };
    } else if (isQuestion(part)) {
      const { first, last } = progress.answers[part.name]!;
      if (part.kind !== "written" && !first && !last) awaited.push(part);
      afterAwaited = at + 1;
    }
  }
  return { parts, awaited: [] };
}
