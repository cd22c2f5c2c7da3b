import type { ComparedMode } from "../analysis/comparison.ts";
import { figure } from "../core/words.ts";
import type { Cell, Column } from "./report.ts";

export function percent(share: number): string {
  return `${Math.round(100 * share)}%`;
}

/** "yes" or "no" when there is one chance, and otherwise "2 of 3". */
export function outOf(hits: number, chances: number): string {
  if (chances === 0) return "";
  return chances === 1 ? (hits ? "yes" : "no") : `${hits} of ${chances}`;
}

export function askedModel({ run, recallTurns }: ComparedMode): boolean {
  return run.server.writesReplies && recallTurns > 0;
}

export function comparisonColumns(entries: ComparedMode[]): Column<ComparedMode>[] {
  const any = (test: (entry: ComparedMode) => unknown): boolean => entries.some(test);
  return [
    { name: "Mode", cell: (entry) => entry.label },
    { name: "Tokens", cell: (entry) => entry.promptTokens },
    { name: "Range", cell: rangeOfTotals, shown: any(({ repeats }) => repeats.length > 1) },
    {
      name: "Summary",
      cell: (entry) => entry.summaryTokens,
      shown: any((e) => e.summaryTokens !== 0),
    },
    {
      name: "Of all",
      cell: ({ shareOfAll }) => (shareOfAll === null ? "" : percent(shareOfAll)),
      shown: any(({ mode, shareOfAll }) => mode !== "all" && shareOfAll !== null),
    },
    { name: "New", cell: (entry) => entry.newTokens },
    {
      name: "Facts sent",
      cell: factsCell,
      shown: any((e) => e.recallTurns),
    },
    { name: "Recall", cell: recallCell, shown: any(askedModel) },
    {
      name: "Expect",
      cell: expectCell,
      shown: any((entry) => expectCell(entry) && !entry.recallTurns),
    },
    { name: "Check", cell: (entry) => entry.check },
  ];
}

function rangeOfTotals({ repeats, promptTokens }: ComparedMode): Cell {
  const totals = repeats.map(({ totalPromptTokens }) => totalPromptTokens ?? NaN);
  return promptTokens === null
    ? null
    : `${figure(Math.min(...totals))}–${figure(Math.max(...totals))}`;
}

function factsCell({ answeredThemAll, factsSent, neverSaid, recallTurns }: ComparedMode): Cell {
  if (!answeredThemAll) return null;
  return neverSaid > 0 && neverSaid === recallTurns ? "never said" : outOf(factsSent, recallTurns);
}

function recallCell(entry: ComparedMode): Cell {
  if (!askedModel(entry)) return "";
  if (!entry.answeredThemAll) return "no-reply";
  const { remembered, unclear, recallTurns } = entry;
  if (recallTurns > 1)
    return outOf(remembered, recallTurns) + (unclear ? `, ${unclear} unclear` : "");
  return entry.result.turns.findLast(({ factsSent }) => factsSent !== null)?.recall ?? "";
}

function expectCell({ repeats }: ComparedMode): Cell {
  const judged = repeats.flatMap(({ turns }) =>
    turns.filter(({ expectMet }) => expectMet !== null),
  );
  return outOf(judged.filter(({ expectMet }) => expectMet).length, judged.length);
}
