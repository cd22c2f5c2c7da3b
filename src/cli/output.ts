import { accessSync, constants, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, extname, resolve } from "node:path";
import { messageOf, UsageError } from "../errors.ts";
import type { Screen } from "../report/formats/terminal.ts";
import { writeReport } from "../report/formats/write.ts";
import type { Format } from "../report/formats/write.ts";
import type { Report } from "../report/report.ts";
import type { CliContext } from "./context.ts";

export interface Output {
  format: Format;
  print(report: Report): Promise<void>;
  write(text: string): void;
}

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

/** Checks --out at once, so that a long run never ends with nowhere to go. */
export function openOutput(
  { format, out }: { format?: Format; out?: string },
  { ui, args }: CliContext,
): Output {
  if (out) checkOut(out, args);
  const chosen = format ?? FORMAT_BY_ENDING[extname(out ?? "").toLowerCase()] ?? "table";
  const write = (text: string): void => {
    ui.endProgress();
    if (!out) return void process.stdout.write(text);
    try {
      writeFileSync(out, chosen === "csv" ? forExcel(text) : text);
    } catch (error) {
      throw cannotWrite(out, messageOf(error));
    }
    ui.notice(`Wrote ${out}`);
  };
  const screen = out ? { columns: 80, colour: false } : terminalScreen();
  return {
    format: chosen,
    write,
    print: async (report) => write(await writeReport(report, chosen, screen)),
  };
}

/** Excel reads a CSV file as UTF-8 only if it starts with this mark. */
export function forExcel(csv: string): string {
  return /\P{ASCII}/u.test(csv) ? `\uFEFF${csv}` : csv;
}

/** A scenario can be JSON or plain text too, so those two are told from a report by what they hold. */
function isUsersOwn(file: string): boolean {
  if (/\.txt$/i.test(file)) return /^[^─]+$/.test(readFileSync(file, "utf8"));
  if (!/\.json$/i.test(file)) return /\.(jsonl|ya?ml|m?[jt]s)$/i.test(file);
  const text = readFileSync(file, "utf8");
  return (
    /"(turns|role)"/.test(text) && !/^ {2}"(formatVersion|provider|sizes|scenarios)":/m.test(text)
  );
}

function checkOut(out: string, args: string[]): void {
  try {
    const existing = statSync(out, { throwIfNoEntry: false });
    accessSync(existing ? out : dirname(out), constants.W_OK);
    if (existing?.isDirectory()) throw new Error("it is a folder");
    const isInput = args.some(
      (arg, at) => args[at - 1] !== "--out" && resolve(arg) === resolve(out),
    );
    if (existing && (isInput || isUsersOwn(out))) {
      throw new Error("it exists, and only a report is ever replaced");
    }
  } catch (error) {
    throw cannotWrite(
      out,
      Object(error).code === "ENOENT" ? "its folder does not exist" : messageOf(error),
    );
  }
}

function cannotWrite(out: string, reason: string): UsageError {
  return new UsageError(`Cannot write ${out}: ${reason}. Name another file with --out.`);
}
