// One mode's table, with a row for each turn.
import { total } from "../analysis/result.ts";
import type { Result, TurnResult } from "../analysis/result.ts";
import type { Server } from "../core/model.ts";
import { count } from "../core/words.ts";
import { tabulate } from "./report.ts";
import type { Cell, Column, TableBlock } from "./report.ts";

interface TurnColumn extends Column<TurnResult> {
  total?: Cell;
}

type Figure = (turn: TurnResult) => number | null;

/** The columns that matter least are the last. */
export function turnColumns(result: Result, { writesReplies, countName }: Server): TurnColumn[] {
  const { turns, complete } = result;
  const sum = (pick: Figure): number | null => (complete ? total(turns.map(pick)) : null);
  const summed = (name: string, cell: Figure): TurnColumn => ({ name, cell, total: sum(cell) });
  const reportsCache = turns.some((turn) => turn.cachedTokens !== null);
  const seconds = (ms: number | null): Cell => (ms === null ? null : (ms / 1000).toFixed(2));
  const wrote = (turn: TurnResult): boolean => turn.reply !== null || turn.error !== null;
  return [
    { name: "Turn", cell: (turn) => turn.turn, total: "Total" },
    {
      name: "Session",
      cell: (turn) => turn.session ?? "",
      shown: turns.some((turn) => turn.session),
    },
    summed("Messages", (turn) => turn.messagesSent),
    {
      name: countName,
      cell: (turn) => turn.promptTokens,
      total: result.totalPromptTokens ?? "incomplete",
    },
    summed("Predicted", (turn) => turn.predictedTokens),
    summed("Diff", (turn) => turn.difference),
    { name: "New", cell: (turn) => turn.newTokens, total: result.newTokens },
    { ...summed("Cached", (turn) => turn.cachedTokens), shown: reportsCache },
    { ...summed("Summary", (turn) => turn.summaryTokens), shown: result.summaryTokens !== 0 },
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
  const { length } = result.turns;
  const caption = length > mostTurns ? `${mostTurns} of ${count(length, "turn")}` : undefined;
  const totals = columns.map(({ total = "" }) => total);
  return { kind: "table", caption, ...tabulate(turns, columns), total: totals };
}

/** The same columns for the asks, which have a total of their own. */
export function askTables(result: Result, server: Server, mostAsks: number): TableBlock[] {
  const { asks, askPromptTokens } = result;
  if (asks.length === 0) return [];
  const sum = (key: "promptTokens" | "newTokens" | "summaryTokens"): number | null =>
    total(asks.map((ask) => ask[key]));
  const apart = {
    ...result,
    turns: asks,
    totalPromptTokens: askPromptTokens === null ? null : sum("promptTokens"),
    newTokens: sum("newTokens"),
    summaryTokens: sum("summaryTokens"),
  };
  const table = turnTable(apart, server, mostAsks);
  return [{ ...table, caption: `Asks${table.caption ? ` (${table.caption})` : ""}` }];
}

/** The first and the last, and others evenly between them. They are counted from 0. */
export function turnsToShow(turns: number, most: number): number[] {
  const length = Math.min(turns, most);
  if (length === 1) return [turns - 1];
  const spread = (nth: number): number =>
    Math.max(nth, Math.round((nth * turns) / (length - 1)) - 1);
  return Array.from({ length }, (_, nth) => (turns <= most ? nth : spread(nth)));
}
