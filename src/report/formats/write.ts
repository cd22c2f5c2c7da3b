import type { PagePrograms } from "../html/data.ts";
import type { Report } from "../report.ts";
import { visible } from "./cells.ts";
import type { Screen } from "./terminal.ts";

export const FORMATS = ["table", "markdown", "csv", "json", "html"] as const;
export type Format = (typeof FORMATS)[number];

/** Each writer is loaded only when it is asked for. */
export async function writeReport(
  report: Report,
  format: Format,
  screen: Screen,
  programs: PagePrograms,
): Promise<string> {
  switch (format) {
    case "table":
      return (await import("./terminal.ts")).writeTerminal(report, screen);
    case "markdown":
      return (await import("./markdown.ts")).writeMarkdown(report);
    case "csv":
      return (await import("./csv.ts")).writeCsv(report.csv);
    case "html":
      return (await import("../html/page.ts")).writeHtml(report, programs);
    case "json":
      return `${visible(JSON.stringify(report.json, null, 2))}\n`;
  }
}
