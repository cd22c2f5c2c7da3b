import wrapAnsi from "wrap-ansi";

export function wrap(text: string, columns: number): string {
  return wrapAnsi(text.replaceAll("\t", "  "), columns, { hard: true });
}
