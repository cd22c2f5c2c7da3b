// Makes the report that a run, `show`, `compare` and `watch` print, with the commands to try next.
import type { Comparison, Selection } from "../analysis/comparison.ts";
import { compareRuns } from "../engine/compare.ts";
import { billFlagsOf, tariffOf } from "../node/options.ts";
import { recordedFor } from "../node/runs/recorded.ts";
import type { Report } from "../report/report.ts";
import { runsReport } from "../report/runs.ts";
import type { RunsView } from "../report/runs.ts";
import type { CliContext } from "./context.ts";
import type { compareFlags, Flags } from "./flags.ts";
import { terminalScreen } from "./output.ts";
import type { Output } from "./output.ts";
import { billOptionsOf } from "./run-options.ts";

interface Ending extends Pick<RunsView, "csvRows"> {
  /** The words of the command that prints these runs, and the name under which `ui` opens them. */
  again: string[];
  name?: string;
  /** The words of the command that would play the modes which are only predicted. */
  toMeasure?: string[];
  /** The one step that gets a real model, when `scripted` stood in unasked. */
  fallbackHint?: string;
}

type ReportFlags = Pick<
  Flags<typeof compareFlags>,
  "prices" | "min-cached" | "cache-minutes" | "conversations" | "details" | "results" | "out"
>;

/** The report on some runs. On a terminal it is one screen, which ends with what to type next. */
export async function reportRuns(
  selections: Selection[],
  ending: Ending,
  flags: ReportFlags,
  { format, isBrief }: Output,
  context: CliContext,
): Promise<Report & { comparison: Comparison }> {
  const tariff = tariffOf(billOptionsOf(flags));
  const comparison = await compareRuns(selections, tariff);
  const recorded = isBrief || format === "html" ? recordedFor(selections[0]?.run) : [];
  const next = format === "table" && !flags.out ? whatNext(comparison, ending, flags, context) : [];
  return Object.assign(runsReport(comparison, { isBrief, recorded, csvRows: ending.csvRows }), {
    comparison,
    next,
  });
}

function whatNext(
  { predicted }: Comparison,
  ending: Ending,
  flags: ReportFlags,
  { command }: CliContext,
): string[] {
  const { again, name, toMeasure, fallbackHint } = ending;
  const folder = flags.results === undefined ? [] : ["--results", flags.results];
  const kept = [...folder, ...billFlagsOf(billOptionsOf(flags))];
  // `ui` opens one run, so a comparison of several is written as a page.
  const page =
    again[0] === "compare"
      ? command(...again, ...kept, "--out", "page.html")
      : command("ui", ...(name ? [name] : []), ...kept);
  const details = command(...again, ...kept, "--details");
  const isShort = `Next: ${page}  ·  ${details}`.length < terminalScreen().columns;
  return [
    toMeasure && predicted.length > 0 && `To measure the predicted modes: ${command(...toMeasure)}`,
    fallbackHint && `No model ran. For one, ${fallbackHint}`,
    !flags.details && `Next: ${page}${isShort ? "  ·  " : "\n  or: "}${details}`,
  ].filter((line) => typeof line === "string");
}
