import { ModelError, UsageError } from "../errors.ts";
import type { RunOptions } from "../run/options.ts";
import { isSameModelName } from "../run/resume.ts";
import { resumeRun, startRun } from "../run/start.ts";
import type { Outcome } from "../run/start.ts";
import { listRuns, scenarioName } from "../store/folder.ts";
import type { Listing } from "../store/folder.ts";
import { readRun } from "../store/read.ts";
import type { Run } from "../store/run.ts";
import type { CliContext } from "./context.ts";
import type { Flags, runFlags } from "./flags.ts";
import { runToResume } from "./run-options.ts";

type RunFlags = Flags<typeof runFlags> & { scenario?: string };

/** Starts or resumes one run for each --model and --system. */
export async function playEach(
  flags: RunFlags,
  optionSets: RunOptions[],
  context: CliContext,
): Promise<Outcome[]> {
  const isAlone = optionSets.length === 1;
  if (flags.resume && !isAlone) {
    throw new UsageError("--resume names one run. Give --model and --system at most once.");
  }
  const outcomes: Outcome[] = [];
  for (const options of optionSets) {
    try {
      const saved =
        flags.resume === undefined ? undefined : findSaved(flags, options, isAlone, context);
      outcomes.push(
        await (saved ? resume(saved, flags, options, context) : start(flags, options, context)),
      );
    } catch (error) {
      // One model that cannot be had must not cost the others their results.
      const isLastHope = outcomes.length === 0 && options.model === optionSets.at(-1)?.model;
      if (!(error instanceof ModelError) || isLastHope) throw error;
      context.ui.notice(`${options.model}: ${error.message}.`);
      process.exitCode = 1;
    }
  }
  return outcomes;
}

function start({ scenario }: RunFlags, options: RunOptions, context: CliContext): Promise<Outcome> {
  if (scenario) return startRun(scenario, options, context);
  const { command } = context;
  throw new UsageError(
    `Name a scenario, as in: ${command("ravi")}\nFor the rest: ${command("--help")}`,
  );
}

/** Of several runs, some may have finished and some not begun. A single one must be unfinished. */
function findSaved(
  flags: RunFlags,
  options: RunOptions,
  isAlone: boolean,
  context: CliContext,
): Run | undefined {
  const isCandidate = ({ kind, name, status }: Listing): boolean =>
    kind === "experiment" &&
    (!flags.scenario || name === scenarioName(flags.scenario)) &&
    (!isAlone || status !== "complete");
  const matches = ({ server, overrides }: Listing): boolean =>
    (!options.model || isSameModelName(options.model, server.model)) &&
    (options.system === undefined || options.system === overrides?.system);

  const listings = flags.resume ? [] : listRuns(options.results!, () => {});
  const match = listings.find((listing) => isCandidate(listing) && matches(listing));
  if (match) return readRun(match.file);
  return isAlone ? runToResume(flags, context, isCandidate) : undefined;
}

async function resume(
  saved: Run,
  flags: RunFlags,
  options: RunOptions,
  context: CliContext,
): Promise<Outcome> {
  if (saved.kind === "chat") {
    throw new UsageError(
      `${saved.file} is a chat. Use: ${context.command("chat", "--resume", saved.file)}`,
    );
  }
  if (saved.status === "complete") {
    context.ui.notice(`${saved.file} is already complete.`);
    return { run: saved, isSaved: true };
  }
  return resumeRun(saved, flags.scenario, options, context).catch((error: unknown) => {
    // A saved run never chooses where requests go, but it can say where they went.
    if (!(error instanceof ModelError) || options.host || !saved.server.url) throw error;
    throw new ModelError(
      error.failure,
      `${error.message}. The run was started on ${saved.server.url}`,
    );
  });
}
