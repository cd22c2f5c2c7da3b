// The kinds of question. Whatever is secret is absent until src/lab/key/ fills it in.
import type { Message } from "../../core/message.ts";
import type { Dice } from "./dice.ts";
import { choiceKey, lettered } from "./keys.ts";
import type { Key } from "./keys.ts";
import { MODE_FILE } from "./mode-file.ts";

interface Asked {
  /** Answers are saved under this name, so it outlasts any change of wording or place. */
  name: string;
  /** Markdown. */
  ask: string;
  marks: number;
  /** Lines to list under it. Those of a choice start with their letters: "A) …". */
  options?: string[];
  /** `ask` and `options` as plain text, where their Markdown would be hard to read. */
  plainLines?: string[];
  /**
   * The figures that its right answer depends on, for a question whose key is secret or does not
   * show them. They go into its fingerprint, so that a change to them is noticed.
   */
  basis?: unknown;
}

/** A practice question, which is checked at once and as often as the student likes. */
export interface MarkedQuestion extends Asked {
  kind: "marked";
  key: Key;
  hint: string;
  /** The slip that each wrong letter shows, where a letter means something else to each student. */
  slips?: Record<string, string>;
}

/** Only `grade` has its key. */
export interface ClosingQuestion extends Asked {
  kind: "closing";
  /** What to type: "a number". */
  form: string;
  /** What to say about an answer that no key could read. It never tells right from wrong. */
  misread?(typed: string): string | undefined;
  key?: Key;
}

/** The instructor gives its marks, so they are not in the automatic score. */
export interface WrittenQuestion extends Asked {
  kind: "written";
  modelAnswer?: string;
  /** The answer is a program, begun from `starter`. In a lab folder it is this file, and not typed in. */
  file?: { name: string; starter: string };
}

/** A goal for the student's own mode. */
export interface ModeQuestion extends Asked {
  kind: "mode";
  hint: string;
  fault: ModeJudge;
}

/** Says what is wrong with the requests that a mode made, if anything is. */
export type ModeJudge = (requests: Message[][]) => Promise<string | undefined>;

export type Question = MarkedQuestion | ClosingQuestion | WrittenQuestion | ModeQuestion;

export function marked(name: string, ask: string, key: Key, hint: string): MarkedQuestion {
  return { kind: "marked", name, ask, marks: 1, key, hint };
}

export function written(name: string, ask: string): WrittenQuestion {
  return { kind: "written", name, ask, marks: 2 };
}

/**
 * A choice's options are shuffled by its name, except for these, which are shuffled by the text
 * here. Do not edit it: the options would get other letters, and saved answers would be marked
 * wrong.
 */
const SHUFFLED_BY = new Map([
  [
    "doubling",
    "Divide the total for 20 turns by that for 10, and the total for 40 by that for 20. As a chat gets longer, what does doubling it do to the total?",
  ],
  [
    "where-topic-goes",
    "A student picks a topic when a long tutoring chat starts. The program resends only the newest messages. Where should the topic go?",
  ],
  [
    "virtual-environment",
    "A Python chat program needs a library. Why install it in a virtual environment (`python -m venv`)?",
  ],
  [
    "is-an-agent",
    "An agent chooses its own next action to reach a goal. Is the chat loop of this lab one?",
  ],
]);

/** The first option is the right one. Each student sees them in an order of their own. */
export function choice(
  dice: Dice,
  name: string,
  ask: string,
  options: string[],
  hint: string,
): MarkedQuestion {
  const shuffled = dice.shuffle(SHUFFLED_BY.get(name) ?? name, options);
  return {
    ...marked(name, ask, choiceKey(options[0]!, shuffled), hint),
    options: lettered(shuffled),
  };
}

/** What a student is to type: "a number". */
export function formOf(question: Question): string {
  if (question.kind === "marked") return question.key.form;
  return question.kind === "closing" ? question.form : "in your own words";
}

/** The right answer or the model answer, if this copy of the lab has it. */
export function answerTo(question: Question): string | undefined {
  if (question.kind === "mode") return undefined;
  return question.kind === "written" ? question.modelAnswer : question.key?.answer;
}

/** The file that holds its answer in a lab folder, if that is not the answers file. */
export function fileOf(question: Question): string | undefined {
  if (question.kind === "mode") return MODE_FILE;
  return question.kind === "written" ? question.file?.name : undefined;
}

/** The most that the marker can give for it. */
export function automaticMarks({ kind, marks }: Question): number {
  return kind === "written" ? 0 : marks;
}
