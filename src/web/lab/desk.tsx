// The page once a student has given their id: their progress, the list of steps, and one step.
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { TITLE } from "../../lab/course/handout.ts";
import { questionsOf } from "../../lab/course/lab.ts";
import { isExtension } from "../../lab/course/step-numbers.ts";
import { isDone } from "../../lab/marking/marking.ts";
import type { SavedSubmission } from "../../lab/marking/submission.ts";
import { LoadButton } from "./files.tsx";
import { HandIn } from "./hand-in.tsx";
import { useLoading } from "./loading.tsx";
import { anchorOf, HAND_IN, StepList } from "./step-list.tsx";
import { StepView } from "./step.tsx";
import { useWork } from "./use-work.ts";
import type { Copy, WorkInPage } from "./use-work.ts";

export interface Loaded {
  saved: SavedSubmission;
  name: string;
}

interface Props {
  copy: Copy;
  /** A file that was chosen in place of typing an id. */
  loaded?: Loaded;
  onLeave(): void;
}

export function Desk({ copy, loaded, onLeave }: Props): VNode {
  const work = useWork(copy);
  const { lab, store, standingOf } = work;
  const { load, tell, view: loading } = useLoading(work);
  useEffect(() => void (loaded && load(loaded.saved, loaded.name)), []);

  const place = usePlace(work);
  const step = lab.steps.find(
    (one) => anchorOf(one) === place || one.questions.some(({ id }) => id === place),
  );
  const next = step && lab.steps[lab.steps.indexOf(step) + 1];
  const main = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    document.title = `${step?.heading ?? "Hand in"} · ${TITLE}`;
    const question = main.current!.querySelector(`[data-question="${CSS.escape(place)}"]`);
    const target = question?.querySelector<HTMLElement>("input, textarea");
    (target ?? main.current!.querySelector("h1"))!.focus({ preventScroll: true });
    if (question) question.scrollIntoView({ block: "center" });
    else scrollTo(0, 0);
  }, [place]);

  const questions = questionsOf(lab);
  const done = questions.filter((question) => isDone(standingOf(question))).length;
  const save = async (): Promise<void> =>
    tell(`Saved as ${await work.save()}, among your downloads. Load it to carry on elsewhere.`);

  return (
    <div class="desk">
      <header class="top">
        <p class="who">
          <bdi>{lab.spec.student}</bdi>
          <button class="quiet" onClick={onLeave}>
            Change id
          </button>
        </p>
        <p class="so-far">
          <progress aria-label="Questions done" value={done} max={questions.length} />
          {done} of {questions.length} done
        </p>
        <p class="keeping">
          <button onClick={save}>Save to a file</button>
          <LoadButton onLoad={load} onProblem={(problem) => tell(problem, "bad")} />
        </p>
      </header>
      <StepList work={work} current={step} />
      <main ref={main}>
        <div class="notices">
          <div role="alert">
            {!store.isStored && (
              <p class="notice bad">
                This browser is not storing your work. Press “Save to a file” before you leave or
                reload.
              </p>
            )}
            {store.wasDamaged && (
              <p class="notice bad">
                The work that this browser held could not be read. If you saved a file, load it.
              </p>
            )}
          </div>
          {loading}
        </div>
        {step ? <StepView key={step.number} step={step} work={work} /> : <HandIn work={work} />}
        {step && (
          <p class="onward">
            {next && isExtension(next.number) && (
              <a class="button" href={`#/${anchorOf(lab.steps.at(-1)!)}`}>
                Skip to the closing questions
              </a>
            )}
            <a class="button main" href={`#/${next ? anchorOf(next) : HAND_IN}`}>
              Next: {next?.title ?? "Hand in"} <span aria-hidden="true">→</span>
            </a>
          </p>
        )}
      </main>
    </div>
  );
}

/** The address names a step or a question, so that Back and reloading work as they do anywhere. */
function usePlace({ lab, progress }: WorkInPage): string {
  const [start] = useState(() => {
    const begun = lab.steps.findLast(({ questions }) =>
      questions.some(({ name }) => progress.answers[name]!.last),
    );
    return anchorOf(begun ?? lab.steps[0]!);
  });
  const [hash, setHash] = useState(location.hash);
  useLayoutEffect(() => {
    const follow = (): void => setHash(location.hash);
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  const places = [HAND_IN, ...lab.steps.map(anchorOf), ...questionsOf(lab).map(({ id }) => id)];
  return places.find((place) => `#/${place}` === hash) ?? start;
}
