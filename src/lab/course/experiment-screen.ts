// Shows one of the lab's experiments in the terminal. A run's own report is not used, because it
// would give away the answers to later questions.
import { compare, everyMode } from "../../analysis/comparison.ts";
import { countWords } from "../../analysis/recall/match.ts";
import { analyseRun } from "../../analysis/result.ts";
import type { Run } from "../../core/run/run.ts";
import { count, excerpt, figure } from "../../core/words.ts";
import { growth } from "../../report/formula-check.ts";
import { text } from "../../report/report.ts";
import type { Block } from "../../report/report.ts";
import { turnsToShow } from "../../report/turn-table.ts";
import { playScripted } from "./scripted-play.ts";
import type { Experiment } from "./step.ts";

const MOST_TURNS = 10;
const REPLY_CHARACTERS = 120;

/** What each turn sends under each mode, with no model. */
export async function countsOf({ scenario, turn, showsFormula }: Experiment): Promise<Block[]> {
  const plays = await Promise.all(scenario.modes.map((mode) => playScripted(scenario, mode)));
  const turns = turnsToShow(scenario.turns.length, MOST_TURNS).map((at) => [
    [at + 1, scenario.turns[at]!.session].filter(Boolean).join(" "),
    ...plays.map(
      ({ turns }) => `${turns[at]!.messagesSent} → ${figure(turns[at]!.promptTokens!).padStart(3)}`,
    ),
  ]);
  const checked = scenario.turns.flatMap(({ recall }, at) =>
    recall && (!turn || turn === at + 1) && !showsFormula ? [at] : [],
  );
  const facts = checked.map((at) => [
    `Facts for turn ${at + 1}`,
    ...plays.map(({ turns }) => (turns[at]!.factsSent ? "sent" : "not sent")),
  ]);
  const table: Block = {
    kind: "table",
    caption: `${scenario.title} (messages sent → prompt tokens)`,
    columns: ["Turn", ...scenario.modes],
    rows: [...turns, ["Total", ...plays.map((play) => play.totalPromptTokens)], ...facts],
  };
  if (!showsFormula) return [table];
  return [table, text(growth(compare(plays.flatMap(({ run }) => everyMode(run)))).join("\n"))];
}

/** What a real model replied to one turn of the recorded `run`. */
export function repliesOf(
  { scenario, turn = scenario.turns.length }: Experiment,
  run: Run,
): Block[] {
  const { user, expect } = run.scenario.turns[turn - 1]!;
  const results = analyseRun(run).filter(({ mode }) => scenario.modes.includes(mode));
  const rows = results.map(({ mode, turns }) => {
    const reply = turns[turn - 1]!.reply ?? "";
    const label = expect?.maxWords ? count(countWords(reply), "word") : mode;
    return [label, excerpt(reply, REPLY_CHARACTERS)];
  });
  // With only one mode to show, the system message is what there is to compare.
  const told = results.length === 1 ? `System: "${run.scenario.system}"\n` : "";
  const caption = `${told}User: "${user}"\nWhat ${run.server.model} replied, as recorded:`;
  return [{ kind: "dialogue", caption, rows }];
}
