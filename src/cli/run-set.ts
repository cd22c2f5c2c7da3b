// The main command, when it is given a file or a folder of many conversations.
import { setFlagsFromString } from "node:v8";
import { missesOfSet } from "../analysis/gate.ts";
import type { PlayedSet } from "../analysis/set/tally.ts";
import { UsageError } from "../core/errors.ts";
import type { CheckedOptions } from "../node/options.ts";
import { planSet } from "../node/sets/plan.ts";
import { playAndSaveSet, whereSetIsSaved } from "../node/sets/play.ts";
import { setReport } from "../report/set/report.ts";
import { problemsOfSet } from "../report/set/words.ts";
import type { CliContext } from "./context.ts";
import { enforce } from "./gate.ts";
import type { Output } from "./output.ts";
import type { RunFlags } from "./run-options.ts";

export async function runSet(
  flags: RunFlags,
  [options, another]: CheckedOptions[],
  output: Output,
  context: CliContext,
): Promise<void> {
  if (another) throw new UsageError("With a set, give --model and --system at most once.");
  // Left alone, Node lets garbage pile up further the longer that it runs.
  setFlagsFromString("--heap-growing-percent=50");
  // A model that only the environment names is not sent a whole log.
  const isNamed = flags.provider || flags.host || flags.model;
  const chosen = isNamed ? options! : { ...options!, provider: undefined, model: undefined };
  const set = await playAndSaveSet(await planSet(flags.scenario!, chosen), context);

  if (set.isSaved) context.ui.notice(whereSetIsSaved(set));
  await printSet(set, flags, output, context);
  const problems = problemsOfSet(set);
  if (output.format !== "table" || flags.out) problems.forEach(context.ui.notice);
  if (problems.length > 0 || !set.isSaved) process.exitCode = 1;
  enforce(missesOfSet(set.totals, chosen), context);
}

export async function printSet(
  set: PlayedSet,
  flags: Partial<Pick<RunFlags, "out" | "results" | "min-facts">>,
  output: Output,
  { command }: CliContext,
): Promise<void> {
  const results = flags.results ? ["--results", flags.results] : [];
  const next =
    output.isBrief && !flags.out
      ? [`Next: ${command("show", set.name, ...results, "--details")}`]
      : [];
  await output.print({ ...setReport(set, output, flags["min-facts"]), next });
}
