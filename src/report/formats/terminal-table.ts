import CliTable from "cli-table3";
import type { Colors } from "picocolors/types.js";
import stringWidth from "string-width";
import { excerpt } from "../../core/words.ts";
import type { Block } from "../report.ts";
import { numericColumns, showCell } from "./cells.ts";

const GAP = 2;
const LONGEST_BAR = 16;
/** cli-table3 takes time in the square of a table's rows, so a long one is drawn in parts. */
const ROWS_AT_ONCE = 10;
const BORDERS =
  "top top-mid top-left top-right bottom bottom-mid bottom-left bottom-right left left-mid mid mid-mid right right-mid";
const chars = {
  ...Object.fromEntries(BORDERS.split(" ").map((name) => [name, ""])),
  middle: " ".repeat(GAP),
};

type TableBlock = Extract<Block, { kind: "table" }>;

/** A table too wide for the screen is drawn as several, each starting with the first column. */
export function drawTable(table: TableBlock, screenColumns: number, colours: Colors): string {
  const longestCell = Math.max(17, Math.floor(screenColumns / 2) - 1);
  const lines = [table.columns, ...table.rows, ...(table.total ? [table.total] : [])].map((row) =>
    row.map((cell) =>
      typeof cell === "string" ? excerpt(showCell(cell), longestCell) : showCell(cell),
    ),
  );
  const widths = table.columns.map((_, at) =>
    lines.reduce((most, row) => Math.max(most, stringWidth(row[at]!)), 1),
  );
  const numeric = numericColumns(table.rows);
  const widthOf = (group: number[]): number =>
    group.reduce((sum, at) => sum + widths[at]! + GAP, -GAP);

  const groups = [[0]];
  for (let at = 1; at < widths.length; at++) {
    const open = groups.at(-1)!;
    if (open.length === 1 || widthOf([...open, at]) <= screenColumns) open.push(at);
    else groups.push([0, at]);
  }

  const drawn = groups.map((group, index) => {
    const [head, ...body] = chunks(lines).flatMap((rows) => {
      const part = new CliTable({
        chars,
        style: { "padding-left": 0, "padding-right": 0, border: [] },
        colWidths: group.map((at) => widths[at]!),
        colAligns: group.map((at) => (numeric[at] ? "right" : "left")),
      });
      part.push(...rows.map((row) => group.map((at) => row[at]!)));
      return part.toString().split("\n");
    });
    const room = Math.min(LONGEST_BAR, screenColumns - widthOf(group) - 1);
    const bars =
      table.bars && index === groups.length - 1 && room >= 3
        ? drawBars(table.bars.map(Number), room)
        : [];
    const rule = colours.dim("─".repeat(widthOf(group)));
    const total = table.total ? [rule, body.pop()!.trimEnd()] : [];
    const rows = body.map((line, row) =>
      bars[row] ? `${line} ${colours.cyan(bars[row])}` : line.trimEnd(),
    );
    return [colours.bold(head!.trimEnd()), rule, ...rows, ...total].join("\n");
  });
  return drawn.join("\n\n");
}

function chunks<Row>(rows: Row[]): Row[][] {
  const length = Math.ceil(rows.length / ROWS_AT_ONCE);
  return Array.from({ length }, (_, at) => rows.slice(at * ROWS_AT_ONCE, (at + 1) * ROWS_AT_ONCE));
}

/** In half cells, which are the finest blocks that every terminal font has. */
function drawBars(values: number[], room: number): string[] {
  const largest = Math.max(1, ...values);
  return values.map((value) => {
    const halves = value > 0 ? Math.max(1, Math.round((2 * room * value) / largest)) : 0;
    return "█".repeat(halves / 2) + "▌".repeat(halves % 2);
  });
}
