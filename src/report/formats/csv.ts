import { stringify } from "csv-stringify/browser/esm/sync";
import type { Cell, Table } from "../report.ts";
import { visible } from "./cells.ts";

/** An unknown count is an empty cell. A spreadsheet shows text that starts with ' as it is. */
export function writeCsv({ columns, rows }: Table): string {
  const inert = (cell: Cell): Cell =>
    typeof cell === "string" ? visible(cell).replace(/^(?=\s*[=+\-@＝＋－＠]|\t)/, "'") : cell;
  return stringify([columns, ...rows].map((row) => row.map(inert)));
}
