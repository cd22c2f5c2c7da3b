import { ModelError, UsageError } from "../core/errors.ts";
import type { RunOptions } from "../node/options.ts";
import { hasSetup, resumable, runToResume } from "../node/resume.ts";
import { resumeRun, startRun } from "../node/start.ts";
import type { Outcome } from "../node/start.ts";
import { readRun } from "../node/runs/read.ts";
import type { Run } from "../core/run/run.ts";
import type { CliContext } from "./context.ts";

/** Starts or resumes one run for each --model and --system. */
export async function playEach(
  scenario: string | undefined,
  optionSets: RunOptions[],
  context: CliContext,
): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const options of optionSets) {
    try {
      const saved = findSaved(scenario, options, optionSets.length === 1);
      if (saved) outcomes.push(await resumeRun(saved, scenario, options, context));
      else outcomes.push(await startRun(scenario ?? noScenario(context), options, context));
    } catch (error) {
      // One model that cannot be had must not cost the others their results.
      const noneCanRun = outcomes.length === 0 && options.model === optionSets.at(-1)?.model;
      if (!(error instanceof ModelError) || noneCanRun) throw error;
      context.ui.notice(`${options.model}: ${error.message}.`);
      process.exitCode = 1;
    }
  }
  return outcomes;
}

/** Of several runs, some may have finished and some not begun. A single one must be unfinished. */
function findSaved(
  scenario: string | undefined,
  options: RunOptions,
  isAlone: boolean,
): Run | undefined {
  if (!options.resume) return undefined;
  if (isAlone) return runToResume("experiment", scenario, options);
  if (options.resume !== true) {
    throw new UsageError("--resume names one run. Give --model and --system at most once.");
  }
  const begun = resumable("experiment", scenario, options).find((run) => hasSetup(run, options));
  return begun && readRun(begun.file);
}

function noScenario({ command }: CliContext): never {
  throw new UsageError(
    `Name a scenario, as in: ${command("ravi")}\nFor the rest: ${command("--help")}`,
  );
}
