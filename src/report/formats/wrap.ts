import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";

/** A line that fits is left alone, so code in a reply keeps its indentation. */
export function wrap(text: string, columns: number): string {
  const fits = (line: string): boolean => stringWidth(line) <= columns;
  return text
    .replaceAll("\t", "  ")
    .split("\n")
    .map((line) => (fits(line) ? line.trimEnd() : wrapAnsi(line, columns, { hard: true })))
    .join("\n");
}

/** As much of a quotation as fits on one line. */
export function clip(quoted: string, columns: number): string {
  const start = quoted.slice(0, 4 * columns);
  return stringWidth(start) <= columns ? start : `${wrap(start, columns - 3).split("\n")[0]} …"`;
}
