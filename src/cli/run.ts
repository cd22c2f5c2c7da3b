// The main command: plays a scenario under each mode, and prints the report.
import { everyMode } from "../analysis/comparison.ts";
import type { ComparedMode } from "../analysis/comparison.ts";
import { turnsAndAsks } from "../analysis/result.ts";
import { missesOfRuns } from "../analysis/gate.ts";
import { ModelError } from "../core/errors.ts";
import { openSource } from "../node/logs/source.ts";
import { planRun } from "../node/plan.ts";
import { playRun, whereSaved } from "../node/play-run.ts";
import type { Outcome } from "../node/play-run.ts";
import { problemsOf } from "../report/findings.ts";
import type { CliContext } from "./context.ts";
import { ALL_FLAGS } from "./flags.ts";
import { enforce } from "./gate.ts";
import { openOutput } from "./output.ts";
import { reportRuns } from "./report-runs.ts";
import { runOptionsOf } from "./run-options.ts";
import type { RunFlags } from "./run-options.ts";

export async function run(flags: RunFlags, context: CliContext): Promise<void> {
  const output = openOutput(flags, context);
  const optionSets = runOptionsOf(flags, context);
  if (flags.scenario && openSource(flags.scenario).kind === "set") {
    return (await import("./run-set.ts")).runSet(flags, optionSets, output, context);
  }

  // There is one run for each --model and --system.
  const outcomes: Outcome[] = [];
  for (const options of optionSets) {
    try {
      outcomes.push(await playRun(await planRun("experiment", flags.scenario, options), context));
    } catch (error) {
      // If one model is unavailable, the others are still played.
      const noneCanRun = outcomes.length === 0 && options.model === optionSets.at(-1)?.model;
      if (!(error instanceof ModelError) || noneCanRun) throw error;
      context.ui.notice(`${options.model}: ${error.message}.`);
      process.exitCode = 1;
    }
  }

  const { fallbackHint } = outcomes[0]!;
  const ending = {
    ...howToReopen(outcomes, flags),
    fallbackHint,
    toMeasure: flags.scenario ? withoutModes(context.args, flags.modes ?? []) : undefined,
  };
  const selections = outcomes.flatMap(({ run }) => everyMode(run));
  const report = await reportRuns(selections, ending, flags, output, context);

  // What must not be missed is said on stderr too, unless the report is about to show it.
  const isOnScreen = output.format === "table" && !flags.out;
  const notices = [
    ...(fallbackHint && !isOnScreen ? [`No model ran. For a real one, ${fallbackHint}`] : []),
    ...(isOnScreen && process.stdout.isTTY ? [] : report.comparison.modes.flatMap(problemsOf)),
    ...outcomes.filter(({ isSaved }) => isSaved).map(({ run }) => whereSaved(run)),
  ];
  // A run that went well says where it is saved first, so that the screen ends with its answer.
  const code = exitCode(outcomes, report.comparison.modes);
  if (code === 0) notices.splice(0).forEach(context.ui.notice);
  await output.print(report).finally(() => notices.forEach(context.ui.notice));
  process.exitCode ||= code;
  // A mode of the user's that threw has no figures to judge, and its own error says more.
  if (code !== 2)
    enforce(missesOfRuns(selections, optionSets[0]!, report.comparison.tariff), context);
}

/** With no name, `show` and `ui` open the run that was started last, which a resumed one may not be. */
function howToReopen(outcomes: Outcome[], flags: RunFlags): { again: string[]; name?: string } {
  const files = outcomes.map(({ run }) => run.file);
  if (files.length > 1) return { again: ["compare", ...files] };
  return flags.resume === undefined
    ? { again: ["show"] }
    : { again: ["show", ...files], name: files[0] };
}

/** The same command line, less whatever chose the modes or the output. */
function withoutModes(args: string[], modeWords: string[]): string[] {
  const dropped = /^--(mode|resume|out|format)(=|$)/;
  return args.filter((arg, at) => {
    const before = args[at - 1] ?? "";
    const followsFlag = before.startsWith("--") && ALL_FLAGS[before.slice(2)]?.type === "string";
    if (followsFlag && !arg.startsWith("--")) return !dropped.test(before);
    return !dropped.test(arg) && !(at > 0 && modeWords.includes(arg));
  });
}

function exitCode(outcomes: Outcome[], modes: ComparedMode[]): number {
  const turns = modes.flatMap(({ repeats }) => repeats.flatMap(turnsAndAsks));
  if (turns.some(({ error }) => error?.failure === "mode")) return 2;
  const isSound =
    outcomes.every(({ run, isSaved }) => isSaved && run.status === "complete") &&
    turns.every(({ check, recall }) => check !== "failed" && recall !== "no-reply");
  return isSound ? 0 : 1;
}
