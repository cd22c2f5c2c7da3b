import { UsageError } from "../errors.ts";
import type { RunOptions } from "../run/options.ts";
import { listRuns, noSuchRun, openRun } from "../store/folder.ts";
import type { Listing } from "../store/folder.ts";
import { PROVIDERS } from "../store/format.ts";
import { readRun } from "../store/read.ts";
import type { Run } from "../store/run.ts";
import type { CliContext } from "./context.ts";
import { oneOf } from "./flag-values.ts";
import type { Flags, runFlags } from "./flags.ts";

type RunFlags = Partial<Flags<typeof runFlags>>;

/** One set of options for each --model and --system. */
export function optionsOf(flags: RunFlags, { resultsFolder }: CliContext): RunOptions[] {
  // A resumed run has its own provider and model, which only a flag can contradict.
  const { LLM_PROVIDER, HISTORY_LAB_MODEL } =
    flags.resume === undefined ? process.env : ({} as NodeJS.ProcessEnv);
  const provider =
    flags.provider ?? (LLM_PROVIDER ? oneOf("LLM_PROVIDER", PROVIDERS)(LLM_PROVIDER) : undefined);
  if (provider === "scripted" && flags.resume === undefined && (flags.model || flags.host)) {
    throw new UsageError(
      "scripted uses no model and no server. Leave out --model and --host, or choose another provider.",
    );
  }
  const shared: RunOptions = {
    modes: flags.mode?.length ? flags.mode : undefined,
    provider,
    host: flags.host,
    numCtx: flags["num-ctx"],
    maxReply: flags["max-reply"],
    timeoutSeconds: flags.timeout,
    defaultTemperature: flags["default-temperature"],
    facts: flags.facts,
    vars: flags.var,
    turns: flags.turns,
    replay: flags.replay,
    repeat: flags.repeat,
    concurrency: flags.concurrency,
    results: flags.results ?? resultsFolder,
  };
  return (flags.model ?? [HISTORY_LAB_MODEL || undefined]).flatMap((model) =>
    (flags.system ?? [undefined]).map((system) => ({ ...shared, model, system })),
  );
}

/** The run named after --resume, or else the newest that `isWanted`. */
export function runToResume(
  flags: RunFlags,
  { resultsFolder, ui }: CliContext,
  isWanted: (listing: Listing) => boolean,
): Run {
  const folder = flags.results ?? resultsFolder;
  if (flags.resume) {
    const run = openRun(flags.resume, folder);
    if (!run) throw noSuchRun(flags.resume, folder);
    return run;
  }
  const newest = listRuns(folder, ui.notice).find(isWanted);
  if (!newest)
    throw new UsageError(
      `There is nothing to resume in ${folder}. Leave out --resume to start afresh.`,
    );
  return readRun(newest.file);
}
