import type { ComparedMode } from "../analysis/comparison.ts";
import type { Prediction } from "../analysis/prediction.ts";
import { listed } from "../core/words.ts";
import { outOf, percent } from "./comparison.ts";
import { code, heading, tabulate, text } from "./report.ts";
import type { Block } from "./report.ts";

/** The scenario's other modes, priced on the transcript of a run of `all` alone. */
export function predictedBlocks(
  all: ComparedMode,
  predictions: Prediction[],
  command: string,
): Block[] {
  const allTokens = all.result.totalPromptTokens;
  if (predictions.length === 0 || !allTokens) return [];
  const table = tabulate(predictions, [
    { name: "Mode", cell: ({ mode }) => mode },
    { name: "Predicted tokens", cell: ({ predictedTokens }) => predictedTokens },
    { name: "Of all", cell: ({ predictedTokens }) => percent(predictedTokens / allTokens) },
    {
      name: "Facts sent",
      cell: (p) => outOf(p.factsSent, p.recallTurns),
      shown: all.recallTurns > 0,
    },
  ]);
  const untested = predictions
    .filter(({ dropsSomething }) => !dropsSomething)
    .map(({ mode }) => mode);
  const notes = [
    '"all" is one mode: it sends all of the history. These rows price the other modes on its transcript.',
    untested.length > 0 && `${listed(untested)} would never drop anything here.`,
    "To measure them:",
  ];
  return [
    heading("The other modes: predicted, not run"),
    { kind: "table", ...table },
    text(notes.filter(Boolean).join(" ")),
    code(command),
  ];
}
