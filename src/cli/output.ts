// Sends a command's report to the terminal or a file, in the format that was asked for.
import { extname } from "node:path";
import { programText } from "../node/programs.ts";
import { checkWritable, writeFile } from "../node/write-file.ts";
import type { WriteOptions } from "../node/write-file.ts";
import type { Screen } from "../report/formats/terminal.ts";
import { writeReport } from "../report/formats/write.ts";
import type { Format } from "../report/formats/write.ts";
import type { Report } from "../report/report.ts";
import type { CliContext } from "./context.ts";

export interface Output {
  format: Format;
  /** Whether the report should fit one screen. */
  isBrief: boolean;
  print(report: Report): Promise<void>;
  /** For what is not a report, such as a frozen scenario. No later command replaces it unasked. */
  write(text: string): void;
}

interface OutputFlags {
  format?: Format;
  out?: string;
  overwrite?: boolean;
  details?: boolean;
  scenario?: string;
}

/** The flags and words that can name a file which the command reads. */
const INPUT_FLAGS = [
  "scenario",
  "mode",
  "modes",
  "run",
  "runs",
  "resume",
  "paths",
  "roster",
  "written-marks",
  "questions",
];

const FORMAT_BY_ENDING: Record<string, Format> = {
  ".md": "markdown",
  ".csv": "csv",
  ".json": "json",
  ".html": "html",
};

export function terminalScreen(): Screen {
  const { isTTY, columns } = process.stdout;
  // A pipe has no width, and some terminals report 0.
  const width = (isTTY ? columns : Number(process.env.COLUMNS)) || 80;
  return {
    columns: Math.max(30, Math.min(100, width)),
    colour: !!isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb",
  };
}

/**
 * Checks --out at once, so that a long run never ends with nowhere to go. Give it all of the
 * command's flags, since they also say which files are its input.
 */
export function openOutput(flags: OutputFlags, { ui }: Pick<CliContext, "ui">): Output {
  const { format, out } = flags;
  if (out) checkWritable(out, writeOptionsOf(flags));
  const chosen = format ?? FORMAT_BY_ENDING[extname(out ?? "").toLowerCase()] ?? "table";
  const deliver = (text: string, isReport: boolean): void => {
    ui.endProgress();
    if (!out) return void process.stdout.write(text);
    const content = isReport && chosen === "csv" ? forExcel(text) : text;
    writeFile(out, content, { ...writeOptionsOf(flags), isReport });
    ui.notice(`Wrote ${out}`);
  };
  const screen = out ? { columns: 80, colour: false } : terminalScreen();
  return {
    format: chosen,
    isBrief: chosen === "table" && !flags.details,
    write: (text) => deliver(text, false),
    print: async (report) => deliver(await writeReport(report, chosen, screen, programText), true),
  };
}

export function writeOptionsOf(flags: Pick<OutputFlags, "overwrite">): WriteOptions {
  const inputs = Object.entries(flags)
    .flatMap(([name, value]): unknown => (INPUT_FLAGS.includes(name) ? value : []))
    .filter((value) => typeof value === "string");
  return { overwrite: flags.overwrite, inputs };
}

/** Excel reads a CSV file as UTF-8 only if it starts with this mark. */
export function forExcel(csv: string): string {
  return /\P{ASCII}/u.test(csv) ? `\uFEFF${csv}` : csv;
}
