// Builds one student's lab from its spec: the steps in order, with their questions numbered.
import { DEFAULTS } from "../../core/defaults.ts";
import { UsageError } from "../../core/errors.ts";
import { usualModes } from "../../core/scenario.ts";
import type { Scenario } from "../../core/scenario.ts";
import { figure } from "../../core/words.ts";
import { diceFor } from "./dice.ts";
import { withOwnQuestions } from "./own/place.ts";
import type { Question } from "./question.ts";
import { playScripted } from "./scripted-play.ts";
import type { LabSpec } from "./spec.ts";
import { CLOSING_STEP } from "./step-numbers.ts";
import type { Bundled, Materials, Part, Step, StepBuilder } from "./step.ts";
import { setUp } from "./steps/0-set-up.ts";
import { noState } from "./steps/1-no-state.ts";
import { fourModes } from "./steps/2-modes.ts";
import { theFormula } from "./steps/3-formula.ts";
import { findTheBug } from "./steps/4-bugs.ts";
import { repliesAndInstructions } from "./steps/5-replies.ts";
import { writeYourOwnMode } from "./steps/6-own-mode.ts";
import { rules } from "./steps/7-rules.ts";
import { writeTheLoop } from "./steps/8-loop.ts";
import { morePractice } from "./steps/9-practice.ts";
import { closingQuestions } from "./steps/closing.ts";
import { isClassCopy } from "./student.ts";
import { renameRavi, varySizes, varySteady } from "./variant.ts";

const STEPS: StepBuilder[] = [
  setUp,
  noState,
  fourModes,
  theFormula,
  findTheBug,
  repliesAndInstructions,
  writeYourOwnMode,
  rules,
  writeTheLoop,
  morePractice,
];

/** Its id is its printed label: "2a", "2b"… in a step, and "C1", "C2"… at the close. */
export type NumberedQuestion = Question & { id: string };
export type LabPart = Exclude<Part, Question> | NumberedQuestion;

export interface LabStep extends Step {
  number: number;
  /** "Step 2. What to resend", or "Closing questions". */
  heading: string;
  parts: LabPart[];
  /** Those of its parts that are questions. */
  questions: NumberedQuestion[];
}

export interface Lab {
  spec: LabSpec;
  bundled: Bundled;
  steps: LabStep[];
  /** Steps that were asked for, and do not apply to the scenario. */
  skipped: { number: number; reason: string }[];
  /** It has the instructor's secrets in it. */
  isSolved: boolean;
}

export async function buildLab(spec: LabSpec, bundled: Bundled): Promise<Lab> {
  const materials = materialsFor(spec, bundled);
  const lab: Lab = { spec, bundled, steps: [], skipped: [], isSolved: false };
  const add = (step: Step, number: number): void =>
    void lab.steps.push(numbered(withOwnQuestions(step, number, materials), number));
  for (const [number, build] of STEPS.entries()) {
    if (!spec.steps.includes(number)) continue;
    const step = await build({ ...materials, earlier: lab.steps });
    if (typeof step === "string") lab.skipped.push({ number, reason: step });
    else add(step, number);
  }
  add(closingQuestions(materials), CLOSING_STEP);
  return lab;
}

/** The same lab, in another student's variant. It is not solved, even if this one is. */
export function copyFor(student: string, { spec, bundled }: Lab): Promise<Lab> {
  return buildLab({ ...spec, student }, bundled);
}

function materialsFor(spec: LabSpec, bundled: Bundled): Materials {
  const dice = diceFor(spec.student);
  const base = spec.scenario ?? bundled("ravi");
  const [scenario, steady] = [{ ...base, modes: usualModes(base.facts) }, bundled("steady")];
  const unvaried = { spec, bundled, dice, scenario, steady, earlier: [] };
  if (isClassCopy(spec.student)) return unvaried;
  const named = spec.scenario ? scenario : renameRavi(scenario, dice);
  return { ...unvaried, scenario: varySizes(named, dice), steady: varySteady(steady, dice) };
}

function numbered(step: Step, number: number): LabStep {
  const isClosing = number === CLOSING_STEP;
  const heading = isClosing ? step.title : `Step ${number}. ${step.title}`;
  const label = (at: number): string =>
    isClosing ? `C${at + 1}` : `${number}${String.fromCharCode(97 + at)}`;
  const questions: NumberedQuestion[] = [];
  const parts = step.parts.map((part) => {
    if (!isQuestion(part)) return part;
    questions.push({ ...part, id: label(questions.length) });
    return questions.at(-1)!;
  });
  return { ...step, number, heading, parts, questions };
}

export function withQuestions(
  step: LabStep,
  change: (question: NumberedQuestion) => NumberedQuestion,
): LabStep {
  const parts = step.parts.map((part) => (isQuestion(part) ? change(part) : part));
  return { ...step, parts, questions: parts.filter(isQuestion) };
}

export function isQuestion<Some extends Part>(part: Some): part is Extract<Some, Question> {
  return typeof part === "object" && "ask" in part;
}

export function questionsOf({ steps }: Lab): NumberedQuestion[] {
  return steps.flatMap(({ questions }) => questions);
}

/** The step in which the student writes a mode, if this lab has it. */
export function modeStepOf({ steps }: Lab): LabStep | undefined {
  return steps.find((step) => step.mode);
}

export function scenariosOf({ steps }: Lab): [string, Scenario][] {
  return [...new Map(steps.flatMap(({ scenarios = {} }) => Object.entries(scenarios)))];
}

/** Room is left for what a variant adds to the messages, and for a question that is sent twice. */
export async function checkFits(scenario: Scenario): Promise<void> {
  const mostTokens = DEFAULTS.numCtx / 2 - 100;
  const { turns } = await playScripted(scenario, scenario.facts ? "all+facts" : "all");
  const over = turns.find(({ promptTokens }) => (promptTokens ?? Infinity) > mostTokens);
  if (over) {
    throw new UsageError(
      `${scenario.name} is too long for a lab: with all of its history, turn ${over.turn} has over ` +
        `${figure(mostTokens)} tokens. Keep fewer or shorter turns.`,
    );
  }
}
