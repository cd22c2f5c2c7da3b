// Chooses what fits the screen, and has cli-table3 work out the widths, the alignment and the rules.
import CliTable from "cli-table3";
import type { TableConstructorOptions as Layout } from "cli-table3";
import type { Colors } from "picocolors/types.js";
import { excerpt } from "../../core/words.ts";
import type { Cell, TableBlock } from "../report.ts";
import { columnGroups, GAP, numericColumns, showCell } from "./cells.ts";

const LONGEST_BAR = 16;
/** cli-table3 takes time in the square of a table's rows, so a long one is drawn in parts. */
const ROWS_AT_ONCE = 10;
const BORDERS =
  "top top-mid top-left top-right bottom bottom-mid bottom-left bottom-right left left-mid mid mid-mid right right-mid";
const PLAIN = {
  ...Object.fromEntries(BORDERS.split(" ").map((name) => [name, ""])),
  middle: " ".repeat(GAP),
};
const RULE_ABOVE = { ...PLAIN, top: "─", "top-mid": "─".repeat(GAP) };
const RULE_BELOW = { ...PLAIN, bottom: "─", "bottom-mid": "─".repeat(GAP) };
const style = { "padding-left": 0, "padding-right": 0, border: [] };

/** A table too wide for the screen is drawn as several, each starting with the first column. */
export function drawTable(table: TableBlock, screenColumns: number, colours: Colors): string {
  const longestCell = Math.max(17, Math.floor(screenColumns / 2) - 1);
  const show = (cell: Cell): string =>
    typeof cell === "string" && (cell.length > longestCell || /[\n\t]/.test(cell))
      ? excerpt(showCell(cell), longestCell)
      : showCell(cell);
  const head = [table.columns.map(show)];
  const body = table.rows.map((row) => row.map(show));
  const total = table.total ? [table.total.map(show)] : [];
  const widths = columnWidths([...head, ...body, ...total]);
  const numeric = numericColumns(table.rows);

  const drawn = columnGroups(widths, screenColumns).map((group, index, groups) => {
    const pick = <Item>(row: Item[]): Item[] => group.map((at) => row[at]!);
    const colAligns = pick(numeric).map((isNumeric) => (isNumeric ? "right" : "left"));
    const draw = (rows: string[][], chars: Layout["chars"]): string[] =>
      drawRows(rows.map(pick), { chars, style, colAligns, colWidths: pick(widths) });

    const [heading = "", rule = ""] = draw(head, RULE_BELOW);
    const [totalRule, totalLine] = draw(total, RULE_ABOVE);
    const room = Math.min(LONGEST_BAR, screenColumns - rule.length - 1);
    const hasBars = index === groups.length - 1 && room >= 3;
    const bars = hasBars && table.bars ? drawBars(table.bars.map(Number), room) : [];
    return [
      colours.bold(heading.trimEnd()),
      ...(table.caption && !table.total ? [] : [colours.dim(rule)]),
      ...draw(body, PLAIN).map((line, row) =>
        bars[row] ? `${line} ${colours.cyan(bars[row])}` : line.trimEnd(),
      ),
      ...(totalLine ? [colours.dim(totalRule), totalLine.trimEnd()] : []),
    ].join("\n");
  });
  return drawn.join("\n\n");
}

/** The parts of a table must line up, so each column gets the most that any part needs. */
function columnWidths(rows: string[][]): number[] {
  // Rows that differ only in their digits are equally wide, so one of them is enough.
  const shapes = new Map(rows.map((row) => [row.join("\n").replace(/\d/g, "0"), row]));
  return drawParts([...shapes.values()], { style })
    .map(({ widths }) => widths)
    .reduce((most, widths) => most.map((width, at) => Math.max(width, widths[at]!)));
}

function drawRows(rows: string[][], layout: Layout): string[] {
  return drawParts(rows, layout).flatMap(({ lines }) => lines);
}

function drawParts(rows: string[][], layout: Layout): { lines: string[]; widths: number[] }[] {
  return Array.from({ length: Math.ceil(rows.length / ROWS_AT_ONCE) }, (_, at) => {
    const part = new CliTable(layout);
    part.push(...rows.slice(at * ROWS_AT_ONCE, (at + 1) * ROWS_AT_ONCE));
    return { lines: part.toString().split("\n"), widths: part.options.colWidths as number[] };
  });
}

/** In half cells, which are the finest blocks that every terminal font has. */
function drawBars(values: number[], room: number): string[] {
  const largest = Math.max(1, ...values);
  return values.map((value) => {
    const halves = value > 0 ? Math.max(1, Math.round((2 * room * value) / largest)) : 0;
    return "█".repeat(halves / 2) + "▌".repeat(halves % 2);
  });
}
