// The columns of a set's tables, with a row for each mode.
import type { Saving } from "../../analysis/set/saving.ts";
import type { Checks, ModeTotals } from "../../analysis/set/tally.ts";
import { figure } from "../../core/words.ts";
import { money } from "../choice.ts";
import type { Cell, Column } from "../report.ts";

export type SetColumn = Column<ModeTotals>;

export const MODE: SetColumn = { name: "Mode", cell: ({ mode }) => mode };

/** 0.3149 → "31.5%". A large set's interval can be narrower than one point. */
export function inPercent(share: number): string {
  return `${(Math.round(1000 * share) / 10).toFixed(1)}%`;
}

export function tokenColumns(): SetColumn[] {
  return [
    { name: "Requests", cell: ({ requests }) => requests },
    { name: "Tokens", cell: ({ totalPromptTokens }) => totalPromptTokens },
    { name: "Mean", cell: ({ meanPromptTokens: mean }) => mean && Math.round(mean) },
    { name: "p95", cell: ({ p95PromptTokens }) => p95PromptTokens },
  ];
}

export function savingColumns(modes: ModeTotals[]): SetColumn[] {
  return [
    {
      name: "Saving",
      cell: ({ saving }) => (saving ? inPercent(saving.share) : ""),
      shown: modes.some(({ saving }) => saving),
    },
    {
      name: "95% interval",
      cell: ({ saving }) => saving?.interval?.map(inPercent).join(" to ") ?? "",
      shown: modes.some(({ saving }) => saving?.interval),
    },
  ];
}

export function ofAsks(hits: number | null, { asks }: Checks): Cell {
  return hits === null ? null : `${figure(hits)} of ${figure(asks)}`;
}

export function checkColumns(modes: ModeTotals[]): SetColumn[] {
  return [
    {
      name: "Facts sent",
      cell: (mode) => ofAsks(mode.factsSent, mode),
      shown: modes.some(({ asks }) => asks > 0),
    },
    {
      name: "Remembered",
      cell: (mode) => ofAsks(mode.remembered, mode),
      shown: modes.some(({ remembered }) => remembered !== null),
    },
  ];
}

/** Every mode has the same groups, in the same order. A share is rounded down, so 100% means all. */
export function groupColumns(modes: ModeTotals[]): SetColumn[] {
  return modes[0]!.groups.map(({ group }, at) => ({
    name: group,
    cell: ({ groups }) => `${Math.floor((100 * groups[at]!.factsSent) / groups[at]!.asks)}%`,
  }));
}

/** On a screen, the amounts share their decimal places. */
export function costColumns(modes: ModeTotals[]): SetColumn[] {
  const smallest = Math.min(
    ...modes.map(({ cost }) => cost?.withCache ?? cost?.noCache ?? Infinity),
  );
  return amountColumns(modes, (amount) => money(amount, smallest));
}

function amountColumns(modes: ModeTotals[], show: (amount: number) => Cell): SetColumn[] {
  const names = { noCache: "no cache", withCache: "with cache", reportedCache: "reported cache" };
  return (["noCache", "withCache", "reportedCache"] as const).map((key) => ({
    name: `Cost, ${names[key]}`,
    cell: ({ cost }) => (typeof cost?.[key] === "number" ? show(cost[key]) : null),
    shown: modes.some(({ cost }) => cost && (key !== "reportedCache" || cost[key] !== null)),
  }));
}

/** For a spreadsheet: every figure as a plain number. */
export function csvColumns(modes: ModeTotals[]): SetColumn[] {
  const ofSaving = (name: string, part: (saving: Saving) => number | undefined): SetColumn => ({
    name,
    cell: ({ saving }) => (saving && part(saving)) ?? "",
  });
  return [
    MODE,
    ...tokenColumns(),
    ofSaving("Saving", ({ share }) => share),
    ofSaving("Saving, low", ({ interval }) => interval?.[0]),
    ofSaving("Saving, high", ({ interval }) => interval?.[1]),
    { name: "Asks", cell: ({ asks }) => asks },
    { name: "Facts sent", cell: ({ factsSent }) => factsSent },
    { name: "Remembered", cell: ({ remembered }) => remembered },
    ...modes[0]!.groups.flatMap(({ group }, at): SetColumn[] => [
      { name: `Asks: ${group}`, cell: ({ groups }) => groups[at]!.asks },
      { name: `Facts sent: ${group}`, cell: ({ groups }) => groups[at]!.factsSent },
    ]),
    ...amountColumns(modes, (amount) => amount),
    { name: "Conversations failed", cell: ({ failed }) => failed.length },
  ];
}
