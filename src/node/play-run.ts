// Takes a planned run from start to end: finds its model, opens its file, and plays it.
import { isFinished } from "../core/run/run.ts";
import type { Run } from "../core/run/run.ts";
import { runExperiment } from "../engine/experiment.ts";
import { describeMostRequests } from "../engine/most-requests.ts";
import { connectFor, openJournal } from "./open.ts";
import type { ObservedContext } from "./open.ts";
import type { Plan } from "./plan.ts";
import { canResume } from "./resume.ts";
import { openProbeCache } from "./runs/probe-cache.ts";

export interface Outcome {
  run: Run;
  /** Set when `scripted` stood in unasked: the one step that gets a real model. */
  fallbackHint?: string;
  /** False if the disk failed before the run ended. */
  isSaved: boolean;
}

export async function playRun(plan: Plan, context: ObservedContext): Promise<Outcome> {
  const { ui, signal, observer } = context;
  const { options, modes, settings, saved } = plan;
  if (saved && isFinished(saved)) {
    ui.notice(`${saved.file} is already complete.`);
    return { run: saved, isSaved: true };
  }
  // One at a time is the default, since one request fills a CPU, and modes at once evict each other's cache.
  const concurrency = Math.min(options.concurrency ?? 1, modes.length * settings.repeat);
  // `using` closes the file, and stops a server that was started, however this function ends.
  await using model = await connectFor(plan, concurrency, context);
  using recorder = openJournal(plan, model.server, context);
  const { run } = recorder;
  if (model.mayBill) ui.notice(describeMostRequests(run));

  const cache = openProbeCache(options.results, model.server);
  const onText = observer?.wrote;
  try {
    await runExperiment({ recorder, model, modes, cache, concurrency, ui, signal, onText });
    return { run, fallbackHint: model.fallbackHint, isSaved: recorder.isSaving };
  } catch (error) {
    if (recorder.isSaving) ui.notice(whereSaved(run));
    throw error;
  }
}

export function whereSaved(run: Run): string {
  const rest = canResume(run) ? "\nTo finish it, add --resume to the same command." : "";
  return `Saved in ${run.file}${rest}`;
}
