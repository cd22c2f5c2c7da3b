// The last screen: what is still to do, and the button that downloads the submission.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { modeStepOf, questionsOf } from "../../lab/course/lab.ts";
import type { NumberedQuestion } from "../../lab/course/lab.ts";
import { isExtension } from "../../lab/course/step-numbers.ts";
import { isDone } from "../../lab/marking/marking.ts";
import { anchorOf } from "./step-list.tsx";
import type { Progress } from "./progress.ts";
import type { Standing, WorkInPage } from "./use-work.ts";

const TO_DO: [Standing, string][] = [
  ["unreadable", "Cannot be read"],
  ["wrong", "Not right yet"],
  ["unchecked", "Typed, but not checked"],
  ["blank", "Still blank"],
];

export function HandIn({ work }: { work: WorkInPage }): VNode {
  const { lab, progress, standingOf } = work;
  const [saved, setSaved] = useState<{ name: string; progress: Progress }>();
  const questions = questionsOf(lab);
  const extensions = lab.steps.flatMap((step) => (isExtension(step.number) ? step.questions : []));
  const having = (standing: Standing): NumberedQuestion[] =>
    questions.filter((question) => standingOf(question) === standing);
  // An extension's many blanks are listed apart, or they would hide a blank closing question.
  const toDo = TO_DO.flatMap(([standing, heading]) => {
    const left = having(standing);
    const apart = standing === "blank" ? left.filter((one) => extensions.includes(one)) : [];
    return [
      { standing, heading, left: left.filter((one) => !apart.includes(one)) },
      { standing, heading: `${heading} in the extensions`, left: apart },
    ];
  });
  const tallies = [
    { what: "practice questions right", kinds: ["marked", "mode"] },
    { what: "closing questions answered", kinds: ["closing"] },
    { what: "written answers given", kinds: ["written"] },
  ].map(({ what, kinds }) => {
    const standings = questions.filter(({ kind }) => kinds.includes(kind)).map(standingOf);
    return { what, done: standings.filter(isDone).length, of: standings.length };
  });
  const modeStep = progress.modeDraft === undefined ? undefined : modeStepOf(lab);
  const isFinished = !modeStep && tallies.every(({ done, of }) => done === of);

  return (
    <article>
      <p class="eyebrow">{isFinished ? "All done" : "The last step"}</p>
      <h1 tabIndex={-1}>Hand in</h1>
      <div class="tallies">
        {tallies.map(
          ({ what, done, of }) =>
            of > 0 && (
              <p class={done === of ? "full" : undefined}>
                <b>
                  {done} of {of}
                </b>{" "}
                {what}
              </p>
            ),
        )}
      </div>
      {toDo.map(
        ({ standing, heading, left }) =>
          left.length > 0 && (
            <p class={`to-do ${standing}`}>
              <b>{heading}:</b>{" "}
              {left.map(({ id }) => (
                <a href={`#/${id}`}>{id}</a>
              ))}
            </p>
          ),
      )}
      {modeStep && (
        <p class="notice bad">
          <span>
            Only your mode's last run is marked, and you have changed it since.{" "}
            <a href={`#/${anchorOf(modeStep)}`}>Run it again.</a>
          </span>
        </p>
      )}
      <p>
        You are handing in as{" "}
        <b>
          <bdi>{lab.spec.student}</bdi>
        </b>
        . This page sends nothing anywhere, so upload the file where your instructor asks.
      </p>
      <button
        class="main large"
        onClick={async () => setSaved({ name: await work.save(), progress })}
      >
        Download my submission
      </button>
      <div role="status">
        {saved?.progress === progress && (
          <p class="verdict right">
            Now upload <b>{saved.name}</b>, from your downloads. If there are several, take the
            newest.
          </p>
        )}
      </div>
    </article>
  );
}
