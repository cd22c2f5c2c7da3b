// A report is chosen once, as plain text and numbers. Each format only writes it.
import type { ComparedMode, Comparison } from "../analysis/comparison.ts";
import type { Weighed } from "../analysis/frontier.ts";

/** null is a count that is unknown. "" is one that does not apply. */
export type Cell = string | number | null;

export interface Table {
  columns: string[];
  rows: Cell[][];
}

type Tone = "good" | "bad" | "aside";

export type Block =
  | { kind: "heading"; text: string }
  | { kind: "text"; text: string; tone?: Tone }
  | { kind: "code"; text: string }
  | TableBlock
  | DialogueBlock;

/** Numbers and short words. `bars` has a value to draw for each row. */
export type TableBlock = { kind: "table"; caption?: string; total?: Cell[]; bars?: Cell[] } & Table;

/** Short labels, then one long text, on each row. */
export interface DialogueBlock {
  kind: "dialogue";
  caption?: string;
  columns?: string[];
  rows: Cell[][];
  oneLineEach?: boolean;
}

export interface Report {
  /** Where the figures come from. It is always printed first. */
  source: string[];
  title: string;
  about?: string;
  details: Block[];
  /** The conclusion. A terminal puts it last, where the eye lands; a page puts it first. */
  summary: Block[];
  /** What to type next. Only a terminal shows it, unwrapped, so that it can be copied. */
  next?: string[];
  /** What a page is made from, when the report is on runs. */
  runs?: { comparison: Comparison; recorded: ComparedMode[] };
  /** What a page is made from, when the report is on a set. `below` follows its first screen. */
  choice?: Weighed & { hasTimes: boolean; below: Block[] };
  csv: Table;
  json: unknown;
}

export interface Column<Item> {
  name: string;
  cell(item: Item): Cell;
  /** Leaves the column out when false. */
  shown?: boolean;
}

export function tabulate<Item>(items: Item[], columns: Column<Item>[]): Table {
  const shown = columns.filter((column) => column.shown !== false);
  return {
    columns: shown.map(({ name }) => name),
    rows: items.map((item) => shown.map(({ cell }) => cell(item))),
  };
}

/** The table for a spreadsheet, where each row has to say who counted its tokens. */
export function withProvider(provider: string, { columns, rows }: Table): Table {
  return { columns: ["Provider", ...columns], rows: rows.map((row) => [provider, ...row]) };
}

export function heading(text: string): Block {
  return { kind: "heading", text };
}

export function text(words: string, tone?: Tone): Block {
  return { kind: "text", text: words, tone };
}

/** Notes in one paragraph, each on a line of its own. With no notes, there is no paragraph. */
export function aside(notes: string[]): Block[] {
  return notes.length > 0 ? [text(notes.join("\n"), "aside")] : [];
}

export function code(lines: string): Block {
  return { kind: "code", text: lines };
}
