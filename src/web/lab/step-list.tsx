// A link to each step, with a dot for each of its questions.
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { LabStep } from "../../lab/course/lab.ts";
import { CLOSING_STEP, isExtension } from "../../lab/course/step-numbers.ts";
import { isDone } from "../../lab/marking/marking.ts";
import type { WorkInPage } from "./use-work.ts";

export const HAND_IN = "hand-in";

export function anchorOf({ number }: LabStep): string {
  return number === CLOSING_STEP ? "closing" : `step-${number}`;
}

export function StepList({ work, current }: { work: WorkInPage; current?: LabStep }): VNode {
  const list = useRef<HTMLElement>(null);
  // On a narrow screen, the list is one row that scrolls.
  useLayoutEffect(() => {
    const { offsetLeft, offsetWidth } = list.current!.querySelector<HTMLElement>("[aria-current]")!;
    list.current!.scrollLeft = offsetLeft - (list.current!.clientWidth - offsetWidth) / 2;
  }, [current]);

  return (
    <nav class="steps" aria-label="Steps" ref={list}>
      {work.lab.steps.map((step) => {
        const standings = step.questions.map(work.standingOf);
        const done = standings.filter(isDone).length;
        const isFinished = done > 0 && done === standings.length;
        return (
          <a href={`#/${anchorOf(step)}`} aria-current={step === current ? "step" : undefined}>
            <span class={isFinished ? "badge finished" : "badge"}>
              {step.number === CLOSING_STEP ? "C" : step.number}
            </span>
            <span class="title">
              {step.title}
              {isExtension(step.number) && <small> extension</small>}
            </span>
            {standings.length > 0 && (
              <span class="dots" role="img" aria-label={`${done} of ${standings.length} done`}>
                {standings.map((standing) => (
                  <i class={standing} />
                ))}
              </span>
            )}
          </a>
        );
      })}
      <a href={`#/${HAND_IN}`} aria-current={current ? undefined : "step"}>
        <span class="badge" aria-hidden="true">
          ↓
        </span>
        <span class="title">Hand in</span>
      </a>
    </nav>
  );
}
