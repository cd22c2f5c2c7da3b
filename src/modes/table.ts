// Every built-in window and remedy. Names, help, checks and formulas are all read from these rows,
// so a new one needs only its function and its row.
import type { Exchange, Message } from "../core/message.ts";
import { count } from "../core/words.ts";
import type { Stage } from "./draft.ts";
import { mask } from "./mask.ts";
import * as remedies from "./remedies.ts";
import * as windows from "./windows.ts";

export interface Row {
  name: string;
  /** The N in a name such as last4. With a `usual` value, it need not be typed. */
  parameter?: { least: number; usual?: number; isUsualUnwritten?: boolean };
  /** What it sends. Without an N, this is the wording for the help. */
  describe(n?: number): string;
  /** What it cannot work without: the sizes of messages, a model that writes, or a facts line. */
  needs?: "sizes" | "model" | "facts";
}

/** The state of a chat in which all exchanges are one size, as the textbook formula imagines it. */
export interface SteadyChat {
  earlier: number;
  /** How many of the earlier exchanges a remedy has pinned. */
  pinned: number;
  /** How many exchanges, besides any that are pinned, a prompt of this size has room for. */
  fitting(promptTokens: number): number;
}

export type WindowRow = Row & {
  /** The most earlier user messages and replies that it sends in such a chat. */
  formula(n: number, chat: SteadyChat): { users: number; replies: number };
} & (
    | { needs?: undefined; keep(history: Exchange[], n: number): Message[] }
    // Its N is a budget: it sends earlier messages only in a prompt of at most N tokens.
    | {
        needs: "sizes";
        keep(...given: Parameters<typeof windows.best>): Message[] | Promise<Message[]>;
      }
  );

export interface RemedyRow extends Row {
  make(n: number): Stage;
  /**
   * A remedy that adds the same thing on every turn comes before the window, and so out of its
   * budget. This is how many exchanges it pins. Without it, the mode has no textbook formula.
   */
  pins?: number;
  /** It adds nothing, but makes stored messages shorter, before the window sees them. */
  shortens?: boolean;
  /** What a reader should know before trusting its results. */
  caveat?: string;
}

const some = (n: number | undefined, noun: string): string =>
  n === undefined ? `N ${noun}s` : count(n, noun);
const mostAlike = (n: number | undefined): string =>
  `the ${n === 1 ? "dropped exchange" : some(n, "dropped exchange")} most like the question`;
const exchanges = (n: number): { users: number; replies: number } => ({ users: n, replies: n });

/** With room for 5, halveN keeps 0, 1, 2, 3, 4, 5 exchanges, and then 3, 4, 5, 3, 4, 5… */
function keptByHalving(earlier: number, room: number): number {
  const [afterCut, period] = [Math.ceil(room / 2), Math.floor(room / 2) + 1];
  return earlier <= room ? earlier : afterCut + ((earlier - room - 1) % period);
}

export const WINDOWS: WindowRow[] = [
  {
    name: "none",
    describe: () => "no earlier messages",
    keep: windows.none,
    formula: () => exchanges(0),
  },
  {
    name: "all",
    describe: () => "every earlier message",
    keep: windows.all,
    formula: (_, { earlier }) => exchanges(earlier),
  },
  {
    name: "last",
    parameter: { least: 1 },
    describe: (n) => `the last ${some(n, "message")}, counting the new one`,
    keep: windows.last,
    formula: (n) => ({ users: Math.floor((n - 1) / 2), replies: Math.floor(n / 2) }),
  },
  {
    name: "pairs",
    parameter: { least: 0 },
    describe: (n) => `the last ${some(n, "whole exchange")}`,
    keep: windows.pairs,
    formula: (n) => exchanges(n),
  },
  {
    name: "user-only",
    describe: () => "earlier user messages, but no replies",
    keep: windows.userOnly,
    formula: (_, { earlier }) => ({ users: earlier, replies: 0 }),
  },
  {
    name: "tokens",
    parameter: { least: 1 },
    describe: (n) => `the newest exchanges that fit a prompt of ${some(n, "token")}`,
    needs: "sizes",
    keep: windows.tokens,
    formula: (n, { fitting }) => exchanges(fitting(n)),
  },
  {
    name: "blocks",
    parameter: { least: 1 },
    describe: (n) =>
      `${n ?? "N"} to ${n ? 2 * n - 1 : "2N-1"} exchanges, dropping ${n ?? "N"} at a time`,
    keep: windows.blocks,
    formula: (n, { earlier }) => exchanges(n + (earlier % n)),
  },
  {
    name: "halve",
    parameter: { least: 1 },
    describe: (n) => `everything up to ${some(n, "token")}, then drops the older half`,
    needs: "sizes",
    keep: windows.halve,
    formula: (n, { earlier, pinned, fitting }) =>
      exchanges(keptByHalving(Math.max(0, earlier - pinned), fitting(n))),
  },
  {
    name: "best",
    parameter: { least: 1 },
    describe: (n) => `the newest exchange and the best matches that fit ${some(n, "token")}`,
    needs: "sizes",
    keep: windows.best,
    formula: (n, { fitting }) => exchanges(fitting(n)),
  },
];

/** A mode's name lists its remedies in this order, however it was typed. */
export const REMEDIES: RemedyRow[] = [
  {
    name: "facts",
    describe: () => "the scenario's facts",
    needs: "facts",
    make: () => remedies.facts,
    pins: 0,
    caveat: "sends facts that were typed in by hand; an application would have to find them",
  },
  {
    name: "first",
    describe: () => "the opening exchange",
    make: () => remedies.first,
    pins: 1,
  },
  {
    name: "summary",
    describe: () => "the model's summary of what was dropped",
    needs: "model",
    make: () => remedies.summary,
  },
  {
    name: "search",
    parameter: { least: 1, usual: 2, isUsualUnwritten: true },
    describe: mostAlike,
    make: remedies.search,
  },
  {
    name: "quote",
    parameter: { least: 1, usual: 2 },
    describe: (n) => `a quote of ${mostAlike(n)}`,
    make: remedies.quote,
  },
  {
    name: "mask",
    parameter: { least: 0, usual: 2 },
    describe: (n) =>
      `a short note in place of each tool result${n === 0 ? "" : ` but the newest ${n ?? "N"}`}`,
    make: mask,
    shortens: true,
  },
];
