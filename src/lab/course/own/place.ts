// Puts an instructor's own questions into the steps, as questions like any other.
import { escapeMarkdown, markdownBlock } from "../../../report/formats/markdown.ts";
import { lettered, misreadBy, misreadNumber } from "../keys.ts";
import type { Question } from "../question.ts";
import { CLOSING_STEP } from "../step-numbers.ts";
import type { Materials, Part, Step } from "../step.ts";
import { ownKey } from "./keys.ts";
import type { OwnQuestion } from "./question.ts";

const USUAL_HINT = "Look again at what this step showed.";

export function withOwnQuestions(step: Step, number: number, { spec, dice }: Materials): Step {
  const here = (spec.questions ?? []).filter((own) => own.step === number);
  const partsOf = (own: OwnQuestion): Part[] => [
    ...(own.code ? [markdownBlock({ kind: "code", text: own.code })] : []),
    questionOf(own, dice.shuffle(own.name, own.options ?? [])),
  ];
  const kept = step.parts.flatMap((part) => {
    const own = here.find(({ replaces }) => replaces && replaces === Object(part).name);
    return own ? partsOf(own) : part;
  });
  return { ...step, parts: [...kept, ...here.filter((own) => !own.replaces).flatMap(partsOf)] };
}

function questionOf(own: OwnQuestion, shuffled: string[]): Question {
  const { name, kind, text, marks, answer, hint = USUAL_HINT } = own;
  const asked = {
    name,
    marks,
    ask: asMarkdown(text),
    options: own.options && lettered(shuffled.map(asMarkdown)),
    plainLines: [text, ...lettered(shuffled)],
  };
  if (kind === "written") return { ...asked, kind, modelAnswer: answer?.[0] };
  const key = ownKey(own, shuffled);
  if (own.step !== CLOSING_STEP) return { ...asked, kind: "marked", key, hint };
  // This takes no account of the answer, so that it is the same in the students' copy.
  const keyless = ownKey({ ...own, answer: undefined }, shuffled);
  const misread = kind === "number" ? misreadNumber : misreadBy(keyless);
  const basis = [kind, own.options];
  return { ...asked, kind: "closing", form: key.form, misread, basis, key: answer && key };
}

/** Backticks mark code. All else is shown as typed, so that T*s + u*T does not turn to italics. */
function asMarkdown(text: string): string {
  return text.replace(/`[^`]+`|[^`\s]+|`/g, (piece) =>
    /^`.+`$/s.test(piece) ? piece : escapeMarkdown(piece),
  );
}
