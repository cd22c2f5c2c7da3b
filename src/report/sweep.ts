import type { Sweep } from "../analysis/sweep.ts";
import { STAND_IN, unscriptedTurns } from "../core/scenario.ts";
import type { Scenario } from "../core/scenario.ts";
import { count, figure } from "../core/words.ts";
import { outOf, percent } from "./comparison.ts";
import { tabulate, text, withProvider } from "./report.ts";
import type { Report } from "./report.ts";

export function sweepReport(scenario: Scenario, sweep: Sweep, provider: string): Report {
  const { windows, recallTurns, cheapest } = sweep;
  const allTokens = windows.at(-1)!.predictedTokens;
  const table = tabulate(windows, [
    { name: "Window", cell: ({ mode }) => mode },
    { name: "Predicted tokens", cell: ({ predictedTokens }) => predictedTokens },
    { name: "Of all", cell: ({ predictedTokens }) => percent(predictedTokens / allTokens) },
    {
      name: "Facts sent",
      cell: ({ factsSent }) => outOf(factsSent, recallTurns),
      shown: recallTurns > 0,
    },
  ]);
  const standIns = unscriptedTurns(scenario).length;
  const notes = [
    "Each row keeps one more message: pairs1 is also last3, pairs2 is last5, and so on.",
    standIns > 0 &&
      `For ${count(standIns, "turn")} with no reply line, a stand-in of ${STAND_IN.split(" ").length} tokens is priced.`,
  ];
  const verdict = cheapest
    ? `The cheapest window that sends every fact is ${cheapest.mode}: ` +
      `${figure(cheapest.predictedTokens)} tokens, ${percent(cheapest.predictedTokens / allTokens)} of all.`
    : recallTurns > 0
      ? "No window sends every fact: one of them is never said before it is asked for."
      : "No turn has a recall check, so there are no facts to send.";
  return {
    source: ["No model ran: these are predictions from the reply lines and Llama 3's tokenizer."],
    title: `${scenario.title}: every window size`,
    details: [],
    summary: [
      { kind: "table", ...table, bars: windows.map(({ predictedTokens }) => predictedTokens) },
      text(notes.filter(Boolean).join(" "), "aside"),
      text(verdict),
    ],
    csv: withProvider(provider, table),
    json: { provider, scenario: scenario.name, ...sweep },
  };
}
