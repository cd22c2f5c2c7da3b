// Version 1 of the lab saved answers under their printed labels, with one fingerprint for a whole
// step. This file is all that knows about it.
import { hashOf } from "../../core/hash.ts";
import { buildLab, questionsOf, withQuestions } from "../course/lab.ts";
import type { Lab } from "../course/lab.ts";
import type { Question } from "../course/question.ts";
import { DEFAULT_SPEC, parseSpec } from "../course/spec.ts";
import type { LabSpec } from "../course/spec.ts";
import { LAST_CORE_STEP, PRACTICE_STEP } from "../course/step-numbers.ts";
import { FIXED_VARIANT, fingerprintOf } from "./fingerprint.ts";
import { SUBMISSION_VERSION } from "./submission.ts";
import type { SavedSubmission, Submission } from "./submission.ts";

/** The names of the questions that each step had, in the order of their letters. */
const ASKED_IN_STEP: Record<string, string[]> = {
  1: [
    "fact-sent-alone",
    "ada-messages",
    "session-messages",
    "late-turn-messages",
    "where-memory-is",
  ],
  2: [
    "window-messages",
    "turn-cost-all",
    "turn-cost-window",
    "modes-with-facts",
    "facts-cost",
    "mode-or-model",
  ],
  3: [
    "formula",
    "steady-turn-cost",
    "total-10",
    "total-20",
    "total-40",
    "doubling",
    "overflow-turn",
    "textbook-gap",
    "why-formula-misses",
  ],
  4: ["loop-1", "loop-2", "loop-3", "buggy-turn-messages", "bug-fixes"],
  5: [
    "list-sent-early",
    "list-sent-late",
    "quiz-messages",
    "where-topic-goes",
    "why-store-replies",
    "obeying-instructions",
  ],
  6: ["first-over-budget", "mode-budget", "mode-order", "mode-no-waste", "what-mode-loses"],
  7: ["rules-1", "rules-2", "virtual-environment", "is-an-agent", "password", "agent-parts"],
};

/**
 * Each step's questions as version 1 had them. A scenario may lack some, and the later ones then
 * take their letters.
 */
async function questionsByStep({ spec, bundled }: Lab): Promise<Map<string, Question[]>> {
  const whole = { ...DEFAULT_SPEC, student: FIXED_VARIANT, scenario: spec.scenario };
  const questions = questionsOf(await buildLab(whole, bundled));
  const named = (name: string): Question[] => questions.filter((other) => other.name === name);
  return new Map(
    Object.entries(ASKED_IN_STEP).map(([step, names]) => [step, names.flatMap(named)]),
  );
}

function labelOf(step: string, at: number): string {
  return step + String.fromCharCode(97 + at);
}

/** A submission of either version, as the present one. `lab` may be any student's copy. */
export async function upToDate(saved: SavedSubmission, lab: Lab): Promise<Submission> {
  if (saved.formatVersion === SUBMISSION_VERSION) return saved;
  const { kind, student, steps, mode } = saved;
  const typed = new Map(Object.entries(saved.answers));
  const answers: Submission["answers"] = {};
  for (const [step, questions] of await questionsByStep(lab)) {
    const stepHash = steps[step];
    if (!stepHash) continue;
    const keys = questions.map((question) =>
      question.kind === "marked" ? question.key.answer : question.kind === "mode" && question.basis,
    );
    for (const [at, question] of questions.entries()) {
      const fingerprint = stepHash === hashOf(keys) ? fingerprintOf(question) : stepHash;
      answers[question.name] = { last: typed.get(labelOf(step, at)) ?? "", fingerprint };
      typed.delete(labelOf(step, at));
    }
  }
  // An answer to a question that this lab lacks keeps its label, and can still be shown.
  for (const [label, last] of typed) answers[label] = { last, fingerprint: "" };
  return { formatVersion: SUBMISSION_VERSION, kind, student, answers, mode, keptFromPage: [] };
}

function isVersion1Spec(source: string): boolean {
  return /"formatVersion"\s*:\s*1\b/.test(source);
}

/** Reads a lab.json of either version. Some questions of version 1's core are now in "More practice". */
export function upToDateSpec(source: string, file: string): LabSpec {
  const spec = parseSpec(source, file);
  const hasMoved = spec.steps.some((step) => step >= 1 && step <= LAST_CORE_STEP);
  return isVersion1Spec(source) && hasMoved
    ? { ...spec, steps: [...spec.steps, PRACTICE_STEP] }
    : spec;
}

/** Version 1's answers.yaml has no closing questions. It is known by its opening, or by its folder. */
export function isVersion1Answers(answers: string, spec: string): boolean {
  const opening = "# Type each one after its colon.";
  return (
    !answers.includes("= Closing questions =") &&
    (answers.includes(opening) || isVersion1Spec(spec))
  );
}

/** The same lab, with its questions labelled as they are in such a file. */
export async function withVersion1Labels(lab: Lab): Promise<Lab> {
  const labels = new Map<string, string>();
  for (const [step, questions] of await questionsByStep(lab)) {
    for (const [at, { name }] of questions.entries()) labels.set(name, labelOf(step, at));
  }
  const steps = lab.steps.map((step) =>
    withQuestions(step, (question) => ({
      ...question,
      id: labels.get(question.name) ?? question.id,
    })),
  );
  return { ...lab, steps };
}
