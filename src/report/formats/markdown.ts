import type { Block, Cell, Report } from "../report.ts";
import { numericColumns, showCell } from "./cells.ts";

export function writeMarkdown({ source, title, about, summary, details }: Report): string {
  const parts = [
    ...source.map((line) => `> ${escapeMarkdown(line)}`),
    `# ${escapeMarkdown(title)}`,
    ...(about ? [escapeMarkdown(about)] : []),
    ...[...summary, ...details].map(markdownBlock),
  ];
  return `${parts.join("\n\n")}\n`;
}

export function markdownBlock(block: Block): string {
  switch (block.kind) {
    case "heading":
      return `## ${escapeMarkdown(block.text)}`;
    case "text":
      return escapeMarkdown(block.text);
    case "code": {
      const longestRun = (block.text.match(/`+/g) ?? []).reduce(
        (most, run) => Math.max(most, run.length),
        2,
      );
      const fence = "`".repeat(longestRun + 1);
      return `${fence}\n${showCell(block.text)}\n${fence}`;
    }
    case "table":
      return captionOf(block) + table(block.columns, block.rows, block.total);
    case "dialogue":
      return (
        captionOf(block) + table(block.columns ?? (block.rows[0] ?? []).map(() => ""), block.rows)
      );
  }
}

function captionOf({ caption }: { caption?: string }): string {
  return caption ? `${escapeMarkdown(caption)}\n\n` : "";
}

function table(columns: string[], rows: Cell[][], total?: Cell[]): string {
  const line = (cells: string[]): string => `| ${cells.join(" | ")} |`;
  const numeric = numericColumns(rows);
  return [
    line(columns.map(escapeMarkdown)),
    line(columns.map((_, at) => (numeric[at] ? "--:" : "---"))),
    ...[...rows, ...(total ? [total] : [])].map((row) => line(row.map(escapeMarkdown))),
  ].join("\n");
}

/** The result is one line, so it can start no list, heading or table row of its own. */
export function escapeMarkdown(cell: Cell): string {
  if (typeof cell !== "string") return showCell(cell);
  return showCell(cell)
    .trim()
    .replace(/[\\`*[\]|~$]|(?<![a-z\d])_|_(?![a-z\d])|^[#+=-]|(?<=^\d+)[.)](?= )/gi, "\\$&")
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;")
    .replaceAll("\n", "<br>");
}
