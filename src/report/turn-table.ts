import type { ComparedMode } from "../analysis/comparison.ts";
import { total } from "../analysis/result.ts";
import type { Result, TurnResult } from "../analysis/result.ts";
import type { Server } from "../core/model.ts";
import { count } from "../core/words.ts";
import { tabulate } from "./report.ts";
import type { Cell, Column, Table, TableBlock } from "./report.ts";

interface TurnColumn extends Column<TurnResult> {
  total?: Cell;
}

function turnColumns(result: Result, { writesReplies, countName }: Server): TurnColumn[] {
  const { turns, complete } = result;
  const sum = (pick: (turn: TurnResult) => number | null): number | null =>
    complete ? total(turns.map(pick)) : null;
  const summed = (
    name: string,
    pick: (turn: TurnResult) => number | null,
    shown = true,
  ): TurnColumn => ({
    name,
    cell: pick,
    total: sum(pick),
    shown,
  });
  const seconds = (ms: number | null): Cell => (ms === null ? null : (ms / 1000).toFixed(2));
  const wrote = (turn: TurnResult): boolean => turn.reply !== null || turn.error !== null;
  return [
    { name: "Turn", cell: (turn) => turn.turn, total: "Total" },
    { name: "Session", cell: (turn) => turn.session ?? "", shown: turns.some((t) => t.session) },
    summed("Messages", (turn) => turn.messagesSent),
    {
      name: countName,
      cell: (turn) => turn.promptTokens,
      total: result.totalPromptTokens ?? "incomplete",
    },
    summed("Predicted", (turn) => turn.predictedTokens),
    summed("Diff", (turn) => turn.difference),
    { name: "New", cell: (turn) => turn.newTokens, total: result.newTokens },
    summed(
      "Cached",
      (turn) => turn.cachedTokens,
      turns.some((turn) => turn.cachedTokens !== null),
    ),
    summed("Summary", (turn) => turn.summaryTokens, result.summaryTokens !== 0),
    {
      name: "Reply",
      cell: (turn) => (wrote(turn) ? turn.replyTokens : ""),
      total: turns.some(wrote) ? sum((turn) => (wrote(turn) ? turn.replyTokens : 0)) : "",
      shown: writesReplies,
    },
    {
      name: "Secs",
      cell: (turn) => seconds(turn.durationMs),
      total: seconds(sum((turn) => turn.durationMs)),
      shown: writesReplies,
    },
  ];
}

/** The columns that matter least are the last. */
export function turnTable(
  result: Result,
  server: Server,
  mostTurns: number,
  mostColumns = Infinity,
): TableBlock {
  const turns = turnsToShow(result.turns.length, mostTurns).map((at) => result.turns[at]!);
  const columns = turnColumns(result, server)
    .filter(({ shown }) => shown !== false)
    .slice(0, mostColumns);
  return {
    kind: "table",
    caption:
      turns.length < result.turns.length
        ? `${turns.length} of ${count(result.turns.length, "turn")}`
        : undefined,
    ...tabulate(turns, columns),
    total: columns.map((c) => c.total ?? (c.total === null ? null : "")),
  };
}

/** Every turn of every mode and repeat as one table, with every column, for a spreadsheet. */
export function everyTurn(entries: ComparedMode[]): Table {
  const tables = entries.flatMap(({ label, repeats, run }) =>
    repeats.map((result) =>
      tabulate(result.turns, [
        { name: "Provider", cell: () => result.provider },
        { name: "Model", cell: () => result.model },
        { name: "Replay", cell: () => String(result.replay) },
        { name: "Temperature", cell: () => result.temperature ?? "default" },
        { name: "Mode", cell: () => label },
        { name: "Repeat", cell: () => result.repeat },
        // A spreadsheet has the same heading for every server but Ollama.
        ...turnColumns(result, { ...run.server, countName: csvName(run.server) }).map((column) => ({
          ...column,
          shown: true,
        })),
        { name: "Check", cell: (turn) => turn.check },
        { name: "Facts sent", cell: (turn) => String(turn.factsSent ?? "") },
        { name: "Recall", cell: (turn) => turn.recall ?? "" },
        { name: "Expect met", cell: (turn) => String(turn.expectMet ?? "") },
        { name: "System text", cell: () => run.scenario.system },
        { name: "User text", cell: (turn) => turn.user },
        { name: "Reply text", cell: (turn) => turn.reply ?? "" },
        { name: "Error", cell: (turn) => turn.error?.message ?? "" },
      ]),
    ),
  );
  return { columns: tables[0]?.columns ?? [], rows: tables.flatMap(({ rows }) => rows) };
}

function csvName({ countName }: Server): string {
  return countName === "prompt_eval_count" ? countName : "Prompt tokens";
}

/** The first and the last, and others evenly between them. They are counted from 0. */
export function turnsToShow(turns: number, most: number): number[] {
  const length = Math.min(turns, most);
  if (length === 1) return [turns - 1];
  const spread = (nth: number): number =>
    nth === 0 ? 0 : Math.round((nth * turns) / (length - 1)) - 1;
  return Array.from({ length }, (_, nth) => (turns <= most ? nth : spread(nth)));
}
