// The one marker behind the page, submit and grade, so that they always agree.
import { modeStepOf } from "../course/lab.ts";
import type { Lab } from "../course/lab.ts";
import { LOOP_QUESTION, STARTER_LOOP } from "../course/loop-file.ts";
import { MODE_FILE } from "../course/mode-file.ts";
import { automaticMarks, formOf } from "../course/question.ts";
import type { ModeQuestion, Question } from "../course/question.ts";
import type { Fingerprints } from "./fingerprint.ts";
import { judgeLoop } from "./loop-goals.ts";
import type { GoalResult } from "./loop-goals.ts";
import type { Work } from "./submission.ts";

export type Status =
  | "right"
  | "wrong"
  | "blank"
  /** It is not known to be right or wrong. */
  | "unreadable"
  /** The instructor judges it. */
  | "written"
  /** A closing answer, in a copy of the lab that has no key to it. */
  | "saved"
  /** It was given when the question had another key. */
  | "set-aside";

/** Whether nothing is left for the student to do about a question with this status. */
export function isDone(status: string): boolean {
  return status === "right" || status === "written" || status === "saved";
}

export interface Verdict {
  status: Status;
  /** For a wrong or unreadable answer. It never gives the right one. */
  hint?: string;
}

export interface Mark extends Verdict {
  /** The question's printed label, its lasting name, and the number of its step. */
  id: string;
  name: string;
  step: number;
  kind: Question["kind"];
  score: number;
  /** 0 for a written question. */
  maxScore: number;
  answer: string;
  /** The first answer, where one is known. It earns no marks. */
  first?: { answer: string; status: Status };
  /** For the chat loop, if it was run. They earn no automatic marks. */
  goals?: GoalResult[];
}

export interface Marks {
  score: number;
  maxScore: number;
  questions: Mark[];
  /** Answers to questions that are not in this lab. */
  others: { name: string; answer: string }[];
}

/** Longer than any right answer. */
const LONGEST_SHORT_ANSWER = 500;

/** Given the lab's `fingerprints`, it sets aside each answer that was saved with a different one. */
export async function markWork(lab: Lab, work: Work, fingerprints?: Fingerprints): Promise<Marks> {
  const starter = modeStepOf(lab)?.mode?.starter;
  const unmarked = new Map(Object.entries(work.answers));
  const questions: Mark[] = [];
  let unmetGoal: string | undefined;
  for (const { number: step, questions: asked } of lab.steps) {
    for (const question of asked) {
      const { id, name, kind } = question;
      const { last = "", first, fingerprint } = unmarked.get(name) ?? {};
      unmarked.delete(name);
      const isStale = !!fingerprints && !!fingerprint && fingerprint !== fingerprints[name];
      const judge = async (typed: string): Promise<Verdict> => {
        const verdict =
          kind === "mode"
            ? await judgeMode(question, work.mode, starter, unmetGoal)
            : judgeAnswer(question, typed);
        return isStale && verdict.status !== "blank" ? { status: "set-aside" } : verdict;
      };
      const verdict = await judge(last);
      if (kind === "mode" && verdict.status === "wrong") unmetGoal ??= id;
      const maxScore = automaticMarks(question);
      questions.push({
        ...{ id, name, step, kind, ...verdict },
        score: verdict.status === "right" ? maxScore : 0,
        maxScore,
        answer: last.trim(),
        first: first ? { answer: first, status: (await judge(first)).status } : undefined,
        goals: name === LOOP_QUESTION ? judgeLoop(last || STARTER_LOOP, work.loop) : undefined,
      });
    }
  }
  const sum = (key: "score" | "maxScore"): number =>
    questions.reduce((total, mark) => total + mark[key], 0);
  const others = [...unmarked].flatMap(([name, { last }]) =>
    last ? [{ name, answer: last }] : [],
  );
  return { score: sum("score"), maxScore: sum("maxScore"), questions, others };
}

export function judgeAnswer(question: Exclude<Question, ModeQuestion>, typed: string): Verdict {
  const answer = typed.trim();
  if (answer === "") return { status: "blank" };
  if (question.kind === "written") return { status: "written" };
  const isClosing = question.kind === "closing";
  // Both copies of the lab must find the same closing answers unreadable, or the student is not warned.
  const verdict =
    answer.length > LONGEST_SHORT_ANSWER
      ? `Write just ${formOf(question)}.`
      : ((isClosing ? question.misread?.(answer) : undefined) ?? question.key?.check(answer));
  if (verdict === undefined) return { status: "saved" };
  if (typeof verdict === "string") return { status: "unreadable", hint: verdict };
  if (verdict) return { status: "right" };
  return { status: "wrong", hint: isClosing ? undefined : question.hint };
}

async function judgeMode(
  question: ModeQuestion,
  mode: Work["mode"],
  starter: string | undefined,
  unmetGoal: string | undefined,
): Promise<Verdict> {
  if (!mode || mode.source === starter) return { status: "blank" };
  if (unmetGoal) return { status: "wrong", hint: `It includes ${unmetGoal}, so meet that first.` };
  if (mode.error) return { status: "wrong", hint: `${MODE_FILE} fails. ${mode.error}` };
  const fault = await question.fault(mode.requests);
  return fault ? { status: "wrong", hint: `${fault} ${question.hint}` } : { status: "right" };
}
