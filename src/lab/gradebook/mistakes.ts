// What a class got wrong at first. Each student has figures and letters of their own, so an answer
// is described by how it differs from that student's key: "1 too high", or the words of an option.
import { excerpt, figure } from "../../core/words.ts";
import { letterKey, numberMeant } from "../course/keys.ts";
import { questionsOf } from "../course/lab.ts";
import type { Lab, NumberedQuestion } from "../course/lab.ts";
import { answerTo } from "../course/question.ts";
import { hasOwnWork } from "./grade.ts";
import type { Grade } from "./grade.ts";
import { indexed } from "./indexed.ts";
import { closingSlips } from "./slips.ts";

export interface Mistakes {
  question: NumberedQuestion;
  answered: number;
  wrong: number;
  /** The commonest first. No student is counted twice. */
  common: { answer: string; students: number }[];
}

/** The ways to describe one wrong answer, best first, and a vaguer one for when none is shared. */
interface Descriptions {
  exact: string[];
  vague: string;
}

/** Below this, one question's answer is often another's by chance. */
const LEAST_TELLING_FIGURE = 20;

/** Where a submission has no first answers, its last ones stand in. */
export function mistakesOf(grades: Grade[], lab: Lab): Mistakes[] {
  const copies = grades.filter(hasOwnWork).map(({ questions: marks, work }) => ({
    marks: new Map(marks.map((mark) => [mark.name, mark.first ?? mark])),
    lab: work.lab,
  }));
  return questionsOf(lab).flatMap((question) => {
    if (question.kind === "written" || question.kind === "mode") return [];
    const firsts = copies.flatMap(({ marks, lab: own }) => {
      const { status, answer = "" } = marks.get(question.name) ?? {};
      return status === "right" || status === "wrong" ? { status, answer, own } : [];
    });
    const wrong = firsts
      .filter(({ status }) => status === "wrong")
      .map(({ answer, own }) => describe(answer, question.name, own));
    if (wrong.length === 0) return [];
    return { question, answered: firsts.length, wrong: wrong.length, common: commonest(wrong) };
  });
}

function describe(answer: string, name: string, lab: Lab): Descriptions {
  const questions = questionsOf(lab);
  const question = questions.find((one) => one.name === name)!;
  const [given, right] = [numberMeant(answer), figureOf(question)];
  if (given === undefined || right === undefined) {
    const typed = answer.toLowerCase().replace(/\s*,\s*|(?<=\d)\s+(?=\d)/g, ", ");
    const words =
      chosenOption(answer, question) ?? chosenSlip(answer, question) ?? `"${excerpt(typed, 40)}"`;
    return { exact: [words], vague: words };
  }
  const slips = Object.entries(closingSlips(lab.spec.student)[name] ?? {});
  const slip = slips.find(([, value]) => value === given)?.[0];
  if (slip) return { exact: [slip], vague: slip };

  const other = questions.find((one) => given >= LEAST_TELLING_FIGURE && figureOf(one) === given);
  const direction = given > right ? "too high" : "too low";
  const exact = [
    ...(other ? [`the answer to ${other.id}`] : []),
    `"${figure(given)}"`,
    `${figure(Math.abs(given - right))} ${direction}`,
    ...(given > 0 && given % right === 0 ? [`${given / right} times the answer`] : []),
    ...(given * 2 === right ? ["half the answer"] : []),
  ];
  return { exact, vague: `${direction} by varying amounts` };
}

function chosenOption(answer: string, { options = [] }: NumberedQuestion): string | undefined {
  const letters = options.flatMap((option) => /^[A-Z](?=\) )/.exec(option) ?? []);
  const at = letters.findIndex((one) => letterKey(one, letters, options).check(answer) === true);
  return options[at]?.slice("A) ".length).replaceAll("`", "");
}

function chosenSlip(answer: string, question: NumberedQuestion): string | undefined {
  const slips = Object.entries((question.kind === "marked" && question.slips) || {});
  return slips.find(([letter]) => letterKey(letter, [letter]).check(answer) === true)?.[1];
}

function figureOf(question: NumberedQuestion): number | undefined {
  const answer = answerTo(question) ?? "";
  return /^[\d,.]+$/.test(answer) ? Number(answer.replaceAll(",", "")) : undefined;
}

/** Takes the description that fits the most students, and then does the same with those who are left. */
function commonest(answers: Descriptions[]): Mistakes["common"] {
  const common: Mistakes["common"] = [];
  let left = answers;
  for (;;) {
    const groups = [...indexed(left, ({ exact }) => exact)];
    const [answer, sharing = []] = groups.sort(([, a], [, b]) => b.length - a.length)[0] ?? [];
    // In a large class, two students miss by the same amount by chance.
    if (!answer || sharing.length < Math.max(2, answers.length / 20)) break;
    common.push({ answer, students: sharing.length });
    left = left.filter(({ exact }) => !exact.includes(answer));
  }
  const rest = [...indexed(left, ({ vague }) => [vague]).values()].map(([first, ...others]) => ({
    answer: others.length > 0 ? first!.vague : first!.exact[0]!,
    students: others.length + 1,
  }));
  return [...common, ...rest].sort((a, b) => b.students - a.students);
}
