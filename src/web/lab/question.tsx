// One question, with its box, and what the marker says about the answer.
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { count } from "../../core/words.ts";
import type { NumberedQuestion } from "../../lab/course/lab.ts";
import { formOf } from "../../lab/course/question.ts";
import type { ModeQuestion } from "../../lab/course/question.ts";
import { judgeAnswer } from "../../lab/marking/marking.ts";
import type { Verdict } from "../../lab/marking/marking.ts";
import { withAnswer, withBox } from "./progress.ts";
import { Phrase, Prose } from "./prose.tsx";
import type { WorkInPage } from "./use-work.ts";

type Asked = Exclude<NumberedQuestion, ModeQuestion>;

const SAID: Partial<Record<Verdict["status"], string>> = {
  right: "Right.",
  wrong: "Not yet.",
  unreadable: "That cannot be read.",
  written: "Kept for your instructor to read.",
  saved: "Kept. It is marked after you hand in.",
};

export function QuestionView({ question, work }: { question: Asked; work: WorkInPage }): VNode {
  const { name, id, kind, options = [] } = question;
  const { last, first, typed } = work.progress.answers[name]!;
  const text = typed ?? last;
  /** The text that the marker could not read, so that its warning stays until the student edits it. */
  const [misread, setMisread] = useState(
    typed !== undefined && judgeAnswer(question, typed).status === "unreadable" ? typed : undefined,
  );
  const verdict =
    typed === undefined || typed === misread ? judgeAnswer(question, text) : undefined;

  const type = (value: string): void =>
    work.change((progress) => withBox(progress, name, { typed: value }));
  const check = (): void => {
    // A slip of the keyboard is not a prediction, so it is not kept as the first.
    if (judgeAnswer(question, text).status === "unreadable") setMisread(text);
    else work.change((progress) => withAnswer(progress, name, text));
  };
  const choices = choicesOf(question);
  const label = { "aria-labelledby": `label-${id} ask-${id}` };
  const box = {
    ...label,
    value: text,
    dir: "auto" as const,
    placeholder: formOf(question),
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) => type(currentTarget.value),
  };

  return (
    <QuestionCard question={question} verdict={verdict}>
      {!choices && options.length > 0 && <Prose text={options.map((o) => `- ${o}`).join("\n")} />}
      <form class="answer-row" onSubmit={(event) => (event.preventDefault(), check())}>
        {choices ? (
          <div class={options.length ? "choices" : "choices short"} role="radiogroup" {...label}>
            {choices.map(({ value, shown }) => (
              <label>
                <input
                  type="radio"
                  name={id}
                  value={value}
                  checked={isChosen(value, text)}
                  onChange={() => type(value)}
                />
                <Phrase text={shown} />
              </label>
            ))}
          </div>
        ) : kind === "written" ? (
          <textarea rows={4} {...box} />
        ) : (
          <input type="text" autocomplete="off" autocapitalize="off" spellcheck={false} {...box} />
        )}
        <button class={typed?.trim() ? "main" : undefined}>
          {kind === "marked" ? "Check" : "Keep"}
        </button>
      </form>
      {kind === "marked" && first && first !== text && (
        <p class="first">
          Your first answer: <bdi>{first}</bdi>
        </p>
      )}
    </QuestionCard>
  );
}

interface CardProps {
  question: NumberedQuestion;
  verdict: Verdict | undefined;
  children?: ComponentChildren;
}

export function QuestionCard({ question, verdict, children }: CardProps): VNode {
  const { id, ask, kind, marks } = question;
  const { status = "blank", hint = "" } = verdict ?? {};
  return (
    <div class={`question ${status}`} data-question={id}>
      <p class="label">
        <b id={`label-${id}`}>{id}</b> {kind === "written" ? "written" : count(marks, "mark")}
      </p>
      <Prose id={`ask-${id}`} text={ask} />
      {children}
      <div role="status">
        {SAID[status] && (
          <p class="verdict">
            <b>{SAID[status]}</b> {hint}
          </p>
        )}
      </div>
    </div>
  );
}

/** A question with a few fixed answers is answered with a tap. */
function choicesOf(question: Asked): { value: string; shown: string }[] | undefined {
  const { options = [] } = question;
  if (options[0]?.startsWith("A) ")) return options.map((shown) => ({ value: shown[0]!, shown }));
  const form = formOf(question);
  if (!/^(yes or no|([A-Z], )*[A-Z] or [A-Z])$/.test(form)) return undefined;
  return form.split(/, | or /).map((value) => ({ value, shown: value }));
}

/** An answer from the terminal may have more after it, such as "B) because…". */
function isChosen(value: string, answer: string): boolean {
  return new RegExp(`^\\W*${value}\\b`, "i").test(answer);
}
