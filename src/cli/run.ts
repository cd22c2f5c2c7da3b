import { everyMode } from "../analysis/comparison.ts";
import type { Entry } from "../analysis/comparison.ts";
import { ModelError, UsageError } from "../errors.ts";
import { problemsOf } from "../report/findings.ts";
import { runsReport } from "../report/runs.ts";
import type { RunOptions } from "../run/options.ts";
import { resumeRun, startRun, whereSaved } from "../run/start.ts";
import type { Outcome } from "../run/start.ts";
import { scenarioName } from "../store/folder.ts";
import type { CliContext } from "./context.ts";
import { commaList } from "./flag-values.ts";
import type { Flags, runFlags } from "./flags.ts";
import { openOutput } from "./output.ts";
import { optionsOf, runToResume } from "./run-options.ts";

type RunFlags = Flags<typeof runFlags> & { scenario?: string; modes?: string[] };

export async function run(flags: RunFlags, context: CliContext): Promise<void> {
  const output = openOutput(flags, context);
  const mode = [...commaList(flags.modes?.filter(Boolean) ?? []), ...(flags.mode ?? [])];
  if (flags.mode?.length === 0) throw new UsageError("--mode needs a value.");
  const optionSets = optionsOf({ ...flags, mode }, context);
  const outcomes =
    flags.resume === undefined
      ? await startEach(flags, optionSets, context)
      : [await resume(flags, optionSets, context)];

  const report = await runsReport(
    outcomes.flatMap(({ run }) => everyMode(run)),
    {
      turns: output.format === "table" ? "abridged" : "whole",
      prices: flags.prices,
      measureCommand: context.command(...withoutModes(context.args, flags.modes ?? [])),
    },
  );
  const hint = outcomes[0]?.fallbackHint;
  if (hint) report.source.push(`For a real model, ${hint}`);

  await output.print(report);

  // What must not be missed is said on stderr too, unless the report has just shown it.
  const isRead = output.format === "table" && !flags.out;
  const notices = [
    ...(hint && !isRead ? report.source : []),
    ...(isRead && process.stdout.isTTY ? [] : report.entries!.flatMap(problemsOf)),
    ...outcomes.filter(({ isSaved }) => isSaved).map(({ run }) => whereSaved(run)),
  ];
  notices.forEach(context.ui.notice);
  process.exitCode ||= exitCode(outcomes, report.entries!);
}

async function startEach(
  { scenario }: RunFlags,
  optionSets: RunOptions[],
  context: CliContext,
): Promise<Outcome[]> {
  if (!scenario) {
    const { command } = context;
    throw new UsageError(
      `Name a scenario, as in: ${command("ravi")}\nFor the rest: ${command("--help")}`,
    );
  }
  const outcomes: Outcome[] = [];
  for (const options of optionSets) {
    try {
      outcomes.push(await startRun(scenario, options, context));
    } catch (error) {
      // A second model that cannot be had must not hide the first one's results.
      if (!(error instanceof ModelError) || outcomes.length === 0) throw error;
      context.ui.notice(`${options.model}: ${error.message}.`);
      process.exitCode = 1;
    }
  }
  return outcomes;
}

async function resume(
  flags: RunFlags,
  [options, another]: RunOptions[],
  context: CliContext,
): Promise<Outcome> {
  if (another)
    throw new UsageError("--resume carries on one run. Give --model and --system at most once.");
  const name = flags.scenario && scenarioName(flags.scenario);
  const saved = runToResume(flags, context, (listing) => {
    return (
      listing.kind === "experiment" &&
      listing.status !== "complete" &&
      (!name || listing.name === name)
    );
  });
  if (saved.kind === "chat")
    throw new UsageError(
      `${saved.file} is a chat. Use: ${context.command("chat", "--resume", saved.file)}`,
    );
  if (saved.status !== "complete") return resumeRun(saved, flags.scenario, options!, context);
  context.ui.notice(`${saved.file} is already complete.`);
  return { run: saved, isSaved: true };
}

/** The same command line, less whatever chose the modes or the output. */
function withoutModes(args: string[], modeWords: string[]): string[] {
  const dropped = /^--(mode|resume|out|format)(=|$)/;
  return args.filter((arg, at) => {
    const before = args[at - 1] ?? "";
    const isItsValue = dropped.test(before) && !before.includes("=") && !arg.startsWith("--");
    return !dropped.test(arg) && !isItsValue && !(at > 0 && modeWords.includes(arg));
  });
}

function exitCode(outcomes: Outcome[], entries: Entry[]): number {
  const turns = entries.flatMap(({ repeats }) => repeats.flatMap((result) => result.turns));
  if (turns.some(({ error }) => error?.failure === "mode")) return 2;
  const isSound =
    outcomes.every(({ run, isSaved }) => isSaved && run.status === "complete") &&
    turns.every(({ check, recall }) => check !== "failed" && recall !== "no-reply");
  return isSound ? 0 : 1;
}
