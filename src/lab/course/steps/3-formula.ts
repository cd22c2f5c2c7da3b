import { overflowTurn } from "../../../analysis/formula.ts";
import { DEFAULTS } from "../../../core/defaults.ts";
import { figure } from "../../../core/words.ts";
import { numberKey } from "../keys.ts";
import { playScripted, promptTokens } from "../scripted-play.ts";
import { choice, marked, written } from "../question.ts";
import type { Question } from "../question.ts";
import { experiment, inPage, inTerminal, commandBlock, SCRIPTED, table } from "../step.ts";
import type { StepBuilder } from "../step.ts";
import { SCENARIO_FILE, STEADY_FILE } from "../variant.ts";

export const theFormula: StepBuilder = async ({ dice, scenario, steady }) => {
  const played = await playScripted(steady, "all");
  const { s, u, a } = played.textbook!.sizes;
  const tokens = promptTokens(played);
  const total = (T: number): number => tokens.slice(0, T).reduce((sum, turn) => sum + turn);
  const turn = dice.between("priced turn", 6, 10);
  const uneven = await playScripted(scenario, "all");
  const gap = uneven.totalPromptTokens! - uneven.textbookTokens!;
  const context = figure(DEFAULTS.numCtx);
  const totalFor = (T: number, hint: string): Question =>
    marked(`total-${T}`, `What do turns 1 to ${T} cost in total?`, numberKey(total(T)), hint);

  return {
    title: "How the cost grows",
    minutes: 9,
    scenarios: { [STEADY_FILE]: steady, [SCENARIO_FILE]: scenario },
    parts: [
      `In this chat the system message is \`s = ${s}\` tokens, every question is \`u = ${u}\`, and ` +
        `every reply is \`a = ${a}\`. Under \`all\`, it starts like this:`,
      table(
        ["Turn", "Sends", "Prompt tokens"],
        ["s+u", "s+2u+a", "s+3u+2a"].map((sum, at) => [at + 1, sum, tokens[at]!]),
      ),
      "### Predict",
      marked(
        "steady-turn-cost",
        `How many prompt tokens does turn ${turn} alone cost?`,
        numberKey(tokens[turn - 1]!),
        "Carry on the table: each turn adds one question and one reply to the turn before.",
      ),
      totalFor(
        10,
        "Count how many times s, u and a are each sent. 1 + 2 + ... + 10 is 55, and every prompt has one reply fewer than it has questions.",
      ),
      choice(
        dice,
        "doubling",
        "A very long chat doubles in length. What happens to its total?",
        [
          "It nearly quadruples.",
          "It exactly quadruples.",
          "It roughly doubles.",
          "It roughly triples.",
        ],
        "There are twice as many prompts. How much bigger is the average one? Does every part of it grow?",
      ),
      "### See",
      experiment(
        "growth",
        { ...steady, title: "Ten turns of equal size" },
        { modes: ["none", "all"], turns: 10, showsFormula: true },
      ),
      "### Explain",
      "Each turn pays again for every turn before it, so the total grows much faster than the chat. " +
        "Over T turns, s is sent T times, the questions 1+2+…+T times, and the replies " +
        "0+1+…+(T−1) times. Keep the formula that this gives: you will need it.",
      inPage("`total = T·s + u·T(T+1)/2 + a·T(T−1)/2`"),
    ],
    practice: [
      `These use step 3's chat again, under \`all\`: \`s = ${s}\`, \`u = ${u}\` and \`a = ${a}\`.`,
      written(
        "formula",
        "Write a formula for the cost of turn t alone. Then show how step 3's formula for the total " +
          "follows from it. You will need 1 + 2 + ... + n = n(n+1)/2.",
      ),
      ...[20, 40].map((T) =>
        totalFor(T, `Put T = ${T} into step 3's formula, one term at a time.`),
      ),
      {
        ...marked(
          "overflow-turn",
          `A model takes only so many tokens at once: its context window. If that is ${context}, which turn is the first whose prompt is too big?`,
          numberKey(overflowTurn({ s, u, a }, DEFAULTS.numCtx)),
          `Use the cost of one turn, not the total: find the first whole t for which it is over ${context}.`,
        ),
        basis: [s, u, a],
      },
      inTerminal(
        "To check your totals, play all 40 turns:",
        commandBlock(`${STEADY_FILE} all ${SCRIPTED}`),
      ),
      "Real messages are not all one size, so the formula has to use mean sizes. Try it on step 2's conversation:",
      experiment("means", scenario, { modes: ["all"], showsFormula: true }),
      marked(
        "textbook-gap",
        "How many tokens apart are the formula's figure and the counted total?",
        numberKey(Math.abs(gap)),
        "Take the smaller from the larger, and keep the decimals.",
      ),
      written(
        "why-formula-misses",
        "Why can the formula miss, when the mean sizes are right? Say which messages count most in the total.",
      ),
    ],
  };
};
