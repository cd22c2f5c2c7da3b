import { escape } from "html-escaper";
import { numericColumns, showCell } from "../formats/cells.ts";
import type { Block, Cell } from "../report.ts";

/** The only way that a user's or a model's text gets into a page. */
export function safe(cell: Cell): string {
  return escape(showCell(cell));
}

export function htmlBlock(block: Block): string {
  switch (block.kind) {
    case "heading":
      return `<h2>${safe(block.text)}</h2>`;
    case "text":
      return `<p class="${block.tone ?? "plain"}">${safe(block.text)}</p>`;
    case "code":
      return `<pre>${safe(block.text)}</pre>`;
    case "table":
    case "dialogue": {
      const numeric = numericColumns(block.rows);
      const row = (cells: Cell[], tag: string): string =>
        `<tr>${cells.map((cell, at) => `<${tag}${numeric[at] ? ' class="n"' : ""}>${safe(cell)}</${tag}>`).join("")}</tr>`;
      const head = block.columns ? `<thead>${row(block.columns, "th")}</thead>` : "";
      const total = block.kind === "table" && block.total ? row(block.total, "th") : "";
      const body = block.rows.map((cells) => row(cells, "td")).join("\n");
      return `<div class="${block.kind}" tabindex="0"><table>${head}<tbody>${body}${total}</tbody></table></div>`;
    }
  }
}
