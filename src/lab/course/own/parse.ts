// Reads an instructor's file of questions, and finds each one's place in the lab.
import { UsageError } from "../../../core/errors.ts";
import { didYouMean, listed } from "../../../core/words.ts";
import { validate } from "../../../inputs/validate.ts";
import { parseYaml } from "../../../inputs/yaml-file.ts";
import { questionsOf } from "../lab.ts";
import type { Lab } from "../lab.ts";
import { LOOP_QUESTION } from "../loop-file.ts";
import { CLOSING_STEP, stepsNamed } from "../step-numbers.ts";
import { QUESTIONS_SHAPE, yesOrNo } from "./file-schema.ts";
import type { TypedQuestion } from "./file-schema.ts";
import { bare } from "./keys.ts";
import type { OwnQuestion } from "./question.ts";

/** Throws an error that points at the line of this key in the question's YAML. */
type Refuse = (key: keyof TypedQuestion, problem: string) => never;

/** A step's labels run from a to z. */
const MOST_IN_A_STEP = 26;

/** `lab` is the lab as it would be without them. */
export function parseQuestions(source: string, file: string, lab: Lab): OwnQuestion[] {
  if (source.trim() === "") throw new UsageError(`${file} is empty. Write at least one question.`);
  const yaml = parseYaml(source, file);
  const found: OwnQuestion[] = [];
  for (const [at, typed] of validate(yaml, QUESTIONS_SHAPE).questions.entries()) {
    const refuse: Refuse = (key, problem) => {
      throw new UsageError(`${yaml.where(["questions", at, key])}: ${problem}`);
    };
    const { name, kind, text, code, options, anyOrder, hint } = typed;
    // The loop's answer is read from its file, so its name is taken even where its step is not set.
    const taken = [...questionsOf(lab), ...found, { name: LOOP_QUESTION }];
    if (taken.some((other) => other.name === name)) {
      refuse("name", `another question is named "${name}". Give this one a name of its own.`);
    }
    const place = typed.replaces
      ? placeOfReplaced(typed, lab, found, refuse)
      : placeAtEnd(typed, lab, found, refuse);
    checkKeysFit(typed, place.step === CLOSING_STEP, refuse);
    found.push({
      ...{ name, kind, ...place, text, code, anyOrder, hint },
      // People tend to write the right option first, and lab.json must not show which that was.
      options: options?.toSorted(),
      answer: answerOf(typed, (problem) => refuse("answer", problem)),
    });
  }
  return found;
}

type Place = Pick<OwnQuestion, "step" | "replaces" | "marks">;

function placeAtEnd(typed: TypedQuestion, lab: Lab, found: OwnQuestion[], refuse: Refuse): Place {
  const { name, kind, closing, marks = kind === "written" ? 2 : 1 } = typed;
  if (closing && typed.step !== undefined) {
    refuse("step", 'a closing question comes after every step. Remove "step" or "closing".');
  }
  if (closing) return { step: CLOSING_STEP, marks };
  const step =
    typed.step ??
    refuse("name", `say where ${name} goes, with "step: 2", "replaces: 2a" or "closing: yes".`);
  const steps = lab.steps.filter(({ number }) => number !== CLOSING_STEP);
  const numbers = steps.map(({ number }) => number);
  const { questions } =
    steps[numbers.indexOf(step)] ??
    refuse("step", `this lab has ${stepsNamed(numbers)}, and no step ${step}.`);
  const added = found.filter((other) => other.step === step && !other.replaces);
  if (questions.length + added.length >= MOST_IN_A_STEP) {
    refuse("step", `step ${step} is full, with ${MOST_IN_A_STEP} questions. Choose another.`);
  }
  return { step, marks };
}

function placeOfReplaced(
  typed: TypedQuestion,
  lab: Lab,
  found: OwnQuestion[],
  refuse: Refuse,
): Place {
  const wanted = typed.replaces!.toLowerCase();
  const questions = questionsOf(lab);
  const names = questions.map(({ name }) => name);
  const old =
    questions.find(({ id, name }) => id.toLowerCase() === wanted || name === wanted) ??
    refuse(
      "replaces",
      `this lab has no question ${typed.replaces}.` +
        (didYouMean(wanted, names) || ` It has ${listed(questions.map(({ id }) => id))}.`),
    );
  if (old.kind === "mode" || old.name === LOOP_QUESTION) {
    refuse("replaces", `${old.id} is part of a program, and stays. Leave its step out instead.`);
  }
  if (found.some(({ replaces }) => replaces === old.name)) {
    refuse("replaces", `${old.id} is replaced twice. Give this question a "step" instead.`);
  }
  const step = lab.steps.find((one) => one.questions.includes(old))!.number;
  const takesPlace = `this question takes the place of ${old.id}`;
  if ((typed.step ?? step) !== step) refuse("step", `${takesPlace}. Remove "step".`);
  const isClosing = step === CLOSING_STEP;
  if ((typed.closing ?? isClosing) !== isClosing) {
    refuse("closing", `${takesPlace}, which is ${isClosing ? "" : "not "}a closing one.`);
  }
  return { step, replaces: old.name, marks: typed.marks ?? old.marks };
}

/** Refuses a YAML key that would do nothing, which most likely means that the kind is wrong. */
function checkKeysFit(typed: TypedQuestion, isClosing: boolean, refuse: Refuse): void {
  const { kind, options, anyOrder, hint } = typed;
  if (kind === "choice" && !options) refuse("kind", 'a choice needs "options". Add them.');
  if (kind !== "choice" && options) refuse("options", '"options" needs "kind: choice".');
  if (kind !== "list" && anyOrder) refuse("anyOrder", '"anyOrder" needs "kind: list".');
  if (options && new Set(options.map(bare)).size < options.length) {
    refuse("options", "two of these options are the same. Change one.");
  }
  if (options?.every((option) => /^[a-j][.)] /i.test(option))) {
    refuse(
      "options",
      "each student gets the options in another order, so leave their letters out.",
    );
  }
  if (hint && (isClosing || kind === "written")) {
    refuse("hint", 'this question is not checked during the lab, so it has no "hint". Remove it.');
  }
}

/** Rewrites the instructor's answer in the one spelling that `ownKey` expects. */
function answerOf(
  { kind, answer, options = [] }: TypedQuestion,
  refuse: (problem: string) => never,
): string[] {
  if (answer.length > 1 && (kind === "written" || kind === "yes-no")) {
    refuse(`a ${kind} question has one answer, and this is a list.`);
  }
  return answer.flatMap((typed) => {
    if (kind === "written") return typed;
    if (kind === "number") return numberIn(typed, refuse);
    if (kind === "yes-no") {
      const isYes = yesOrNo.safeParse(typed).data ?? refuse(`"${typed}" should be yes or no.`);
      return isYes ? "yes" : "no";
    }
    if (kind === "choice") {
      return (
        options.find((option) => bare(option) === bare(typed)) ??
        refuse(`"${typed}" is not one of the options. Copy the words of the right one.`)
      );
    }
    if (typed.length > 200) refuse('this is too long to match. Use "kind: written".');
    const oneLine = typed.replace(/\s+/g, " ");
    if (kind === "text") return oneLine;
    if (/\d,\d{3}(?!\d)/.test(typed)) {
      refuse("a comma ends an item. Put a space after it, or write the number without it.");
    }
    return oneLine.split(/ ?[,;] ?/).filter(Boolean);
  });
}

function numberIn(typed: string, refuse: (problem: string) => never): string {
  if (/^(\d{1,12}|[1-9]\d{0,2}(,\d{3}){1,3})(\.\d\d?)?$/.test(typed)) {
    return typed.replaceAll(",", "");
  }
  return refuse(
    `"${typed}" should be a number such as 1200 or 3.75, with no sign, no unit and at most two ` +
      'decimals. For any other, use "kind: text".',
  );
}
