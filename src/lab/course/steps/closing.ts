// The closing questions are about a bot that no screen of the lab shows, with sizes that vary widely
// from student to student. Their keys are in src/lab/key/.
import type { Dice } from "../dice.ts";
import { misreadNumber, numberKey } from "../keys.ts";
import type { ClosingQuestion } from "../question.ts";
import type { Materials, Step } from "../step.ts";

/** Each is worth this much so that copying a friend's answers earns under half of the lab's marks. */
const MARKS = 8;

/**
 * Sizes are in tokens. Each question has its own number of turns, so two students who share one
 * answer by chance do not share the others.
 */
interface ClosingFigures {
  s: number;
  u: number;
  a: number;
  facts: number;
  turn: number;
  turns: number;
  windowTurns: number;
}

export function closingFigures(dice: Dice): ClosingFigures {
  const roll = (label: string, least: number, most: number): number =>
    dice.between(`closing ${label}`, least, most);
  return {
    s: roll("system", 120, 880),
    u: roll("question", 21, 99),
    a: roll("reply", 110, 390),
    facts: roll("facts", 15, 95),
    turn: roll("turn", 11, 59),
    turns: roll("turns", 11, 39),
    windowTurns: roll("window turns", 11, 39),
  };
}

export function closingQuestions({ dice }: Materials): Step {
  const { s, u, a, facts, turn, turns, windowTurns } = closingFigures(dice);
  const question = (name: string, basis: number[], ask: string): ClosingQuestion => {
    const { form } = numberKey(NaN);
    return { kind: "closing", name, ask, marks: MARKS, form, misread: misreadNumber, basis };
  };
  return {
    title: "Closing questions",
    minutes: 10,
    parts: [
      "These count most, and are marked only after you hand in, so check your sums. " +
        `A shop's bot has a system message of **${s}** tokens. Every question is **${u}** tokens, ` +
        `and every reply is **${a}**. Count only prompt tokens.`,
      question(
        "closing-turn",
        [s, u, a, turn],
        `Under \`all\`, what does turn ${turn} alone cost?`,
      ),
      question(
        "closing-total",
        [s, u, a, turns],
        `Under \`all\`, what do turns 1 to ${turns} cost in total?`,
      ),
      question(
        "closing-window",
        [s, u, a, facts, windowTurns],
        "The shop switches to `last4`, which sends the new question and up to three messages before it. " +
          `It also adds ${facts} tokens of facts to the system message. ` +
          `What do turns 1 to ${windowTurns} cost in total now?`,
      ),
    ],
  };
}
