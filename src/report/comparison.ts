import type { Entry } from "../analysis/comparison.ts";
import { costOf } from "../analysis/cost.ts";
import type { Cost, Prices } from "../analysis/cost.ts";
import { total } from "../analysis/result.ts";
import { figure } from "../words.ts";
import { tabulate, text } from "./report.ts";
import type { Block, Cell, Column } from "./report.ts";

export function percent(share: number): string {
  return `${Math.round(100 * share)}%`;
}

/** "yes" or "no" when there is one chance, and otherwise "2 of 3". */
export function outOf(hits: number, chances: number): string {
  if (chances === 0) return "";
  return chances === 1 ? (hits ? "yes" : "no") : `${hits} of ${chances}`;
}

export function askedModel({ result, recallTurns }: Entry): boolean {
  return result.provider !== "scripted" && recallTurns > 0;
}

export function comparisonColumns(entries: Entry[]): Column<Entry>[] {
  const any = (test: (entry: Entry) => unknown): boolean => entries.some(test);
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
      cell: (e) => (e.answeredThemAll ? outOf(e.factsSent, e.recallTurns) : null),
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

function rangeOfTotals({ repeats, promptTokens }: Entry): Cell {
  const totals = repeats.map(({ totalPromptTokens }) => totalPromptTokens ?? NaN);
  return promptTokens === null
    ? null
    : `${figure(Math.min(...totals))}–${figure(Math.max(...totals))}`;
}

function recallCell(entry: Entry): Cell {
  if (!askedModel(entry)) return "";
  if (!entry.answeredThemAll) return "no-reply";
  if (entry.recallTurns > 1) return outOf(entry.remembered, entry.recallTurns);
  return entry.result.turns.findLast(({ factsSent }) => factsSent !== null)?.recall ?? "";
}

function expectCell({ repeats }: Entry): Cell {
  const judged = repeats.flatMap(({ turns }) =>
    turns.filter(({ expectMet }) => expectMet !== null),
  );
  return outOf(judged.filter(({ expectMet }) => expectMet).length, judged.length);
}

export function costColumns(entries: Entry[], prices: Prices): Column<Entry>[] {
  const mean =
    (key: Exclude<keyof Cost, "includesReplies">) =>
    ({ repeats }: Entry): number | null => {
      const sum = total(repeats.map((result) => costOf(result, prices)[key]));
      return sum === null ? null : Number((sum / repeats.length).toPrecision(6));
    };
  return [
    { name: "Cost, no cache", cell: mean("noCache") },
    { name: "Cost, ideal cache", cell: mean("idealCache") },
    {
      name: "Cost, reported cache",
      cell: mean("reportedCache"),
      shown: entries.some((entry) => mean("reportedCache")(entry) !== null),
    },
  ];
}

export function costBlocks(entries: Entry[], prices: Prices): Block[] {
  const mode: Column<Entry> = { name: "Mode", cell: (entry) => entry.label };
  const lacksReplies = entries.some(({ result }) => !costOf(result, prices).includesReplies);
  return [
    { kind: "table", ...tabulate(entries, [mode, ...costColumns(entries, prices)]) },
    text(
      `One conversation, at ${prices.input} (input), ${prices.cached} (cached) and ` +
        `${prices.output} (output) a million tokens. An ideal cache bills only the new tokens in full.` +
        (lacksReplies ? " Scripted replies are not priced as output." : ""),
      "aside",
    ),
  ];
}
