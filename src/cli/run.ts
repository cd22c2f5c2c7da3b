import { everyMode } from "../analysis/comparison.ts";
import type { ComparedMode } from "../analysis/comparison.ts";
import { ModelError } from "../core/errors.ts";
import { predictOtherModes } from "../engine/what-if.ts";
import { tariffOf } from "../node/options.ts";
import { planRun } from "../node/plan.ts";
import { playRun, whereSaved } from "../node/play-run.ts";
import type { Outcome } from "../node/play-run.ts";
import { problemsOf } from "../report/findings.ts";
import { runsReport } from "../report/runs.ts";
import type { CliContext } from "./context.ts";
import type { Flags, runFlags } from "./flags.ts";
import { openOutput } from "./output.ts";
import { runOptionsOf } from "./run-options.ts";

type RunFlags = Flags<typeof runFlags> & { scenario?: string; modes?: string[] };

export async function run(flags: RunFlags, context: CliContext): Promise<void> {
  const output = openOutput(flags, context);
  const optionSets = runOptionsOf(flags, context);
  const tariff = tariffOf(optionSets[0]!);

  // There is one run for each --model and --system.
  const outcomes: Outcome[] = [];
  for (const options of optionSets) {
    try {
      outcomes.push(await playRun(await planRun("experiment", flags.scenario, options), context));
    } catch (error) {
      // One model that cannot be had must not cost the others their results.
      const noneCanRun = outcomes.length === 0 && options.model === optionSets.at(-1)?.model;
      if (!(error instanceof ModelError) || noneCanRun) throw error;
      context.ui.notice(`${options.model}: ${error.message}.`);
      process.exitCode = 1;
    }
  }

  const report = runsReport(
    outcomes.flatMap(({ run }) => everyMode(run)),
    {
      turns: output.format === "table" ? "abridged" : "whole",
      tariff,
      predicted: {
        modes: outcomes.length === 1 ? await predictOtherModes(outcomes[0]!.run) : [],
        command: context.command(...withoutModes(context.args, flags.modes ?? [])),
      },
    },
  );
  const hint = outcomes[0]?.fallbackHint;
  if (hint) report.source.push(`For a real model, ${hint}`);

  // What must not be missed is said on stderr too, unless the report has just shown it.
  const isRead = output.format === "table" && !flags.out;
  const notices = [
    ...(hint && !isRead ? report.source : []),
    ...(isRead && process.stdout.isTTY ? [] : report.entries!.flatMap(problemsOf)),
    ...outcomes.filter(({ isSaved }) => isSaved).map(({ run }) => whereSaved(run)),
  ];
  await output.print(report).finally(() => notices.forEach(context.ui.notice));
  process.exitCode ||= exitCode(outcomes, report.entries!);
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

function exitCode(outcomes: Outcome[], entries: ComparedMode[]): number {
  const turns = entries.flatMap(({ repeats }) => repeats.flatMap((result) => result.turns));
  if (turns.some(({ error }) => error?.failure === "mode")) return 2;
  const isSound =
    outcomes.every(({ run, isSaved }) => isSaved && run.status === "complete") &&
    turns.every(({ check, recall }) => check !== "failed" && recall !== "no-reply");
  return isSound ? 0 : 1;
}
