import { ModelError } from "../core/errors.ts";
import type { NamedMode } from "../modes/mode.ts";
import { connect } from "../providers/connect.ts";
import type { Connection, Ui } from "../providers/connection.ts";
import { loadScenario } from "./load-scenario.ts";
import type { Settings } from "../core/run/format.ts";
import { checkFolder, Journal } from "./runs/journal.ts";
import { openProbeCache } from "./runs/probe-cache.ts";
import { newRun } from "../core/run/run.ts";
import type { Run } from "../core/run/run.ts";
import { runExperiment } from "../engine/experiment.ts";
import { connectOptionsOf, DEFAULTS, settingsOf } from "./options.ts";
import type { RunOptions } from "./options.ts";
import { describeMostRequests, loadModes, withoutSummaries } from "./plan.ts";
import { canResume, checkSameModel, checkUnchanged } from "./resume.ts";

export interface Context {
  ui: Ui;
  signal: AbortSignal;
}

export interface Outcome {
  run: Run;
  /** Set when `scripted` stood in unasked: the one step that gets a real model. */
  fallbackHint?: string;
  /** False if the disk failed before the run ended. */
  isSaved: boolean;
}

/** Slots in a server that we start. On anyone else's, modes at once evict each other's cache. */
const OWN_SERVER_SLOTS = 4;

export async function startRun(
  nameOrPath: string,
  options: RunOptions,
  context: Context,
): Promise<Outcome> {
  const { system, facts, vars, turns, results = DEFAULTS.results } = options;
  const overrides = { system, facts, vars, turns };
  const scenario = loadScenario(nameOrPath, overrides);
  const settings = settingsOf(options, scenario.maxReply);
  const asked = await loadModes(options.modes ?? scenario.modes, scenario, settings.replay);
  checkFolder(results);

  return play(settings, asked.length, options, context, ({ server }) => {
    const isScripted = server.provider === "scripted";
    const modes = isScripted ? withoutSummaries(asked, !!options.modes, context.ui) : asked;
    const header = {
      kind: "experiment" as const,
      modes: modes.map(({ name }) => name),
      server,
      settings,
      overrides,
    };
    return { journal: Journal.start(results, newRun(header, scenario), context.ui.notice), modes };
  });
}

/** Carries on a saved run, with the history that it had. */
export async function resumeRun(
  run: Run,
  nameOrPath: string | undefined,
  options: RunOptions,
  context: Context,
): Promise<Outcome> {
  if (run.status === "complete") {
    context.ui.notice(`${run.file} is already complete.`);
    return { run, isSaved: true };
  }
  checkUnchanged(run, nameOrPath, options);
  const modes = await loadModes(options.modes ?? run.modes, run.scenario, run.settings.replay);
  const { provider, model } = run.server;
  return play(
    run.settings,
    modes.length,
    { ...options, provider, model },
    context,
    ({ server }) => {
      checkSameModel(run, server);
      return { journal: Journal.resume(run, context.ui.notice), modes };
    },
  ).catch((error: unknown) => {
    // A saved run never chooses where requests go, but it can say where they went.
    if (!(error instanceof ModelError) || options.host || !run.server.url) throw error;
    throw new ModelError(
      error.failure,
      `${error.message}. The run was started on ${run.server.url}`,
    );
  });
}

async function play(
  settings: Settings,
  modeCount: number,
  options: RunOptions,
  { ui, signal }: Context,
  open: (connection: Connection) => { journal: Journal; modes: NamedMode[] },
): Promise<Outcome> {
  const slots = Math.min(options.concurrency ?? OWN_SERVER_SLOTS, modeCount * settings.repeat);
  const model = await connect(connectOptionsOf(options, settings, slots, signal), ui);
  try {
    const { journal, modes } = open(model);
    const { run } = journal;
    if (model.mayBill) ui.notice(describeMostRequests(run));
    const cache = openProbeCache(options.results ?? DEFAULTS.results, model.server);
    const concurrency = options.concurrency ?? (model.stop ? slots : 1);
    try {
      await runExperiment({ recorder: journal, model, modes, cache, concurrency, ui, signal });
      return { run, fallbackHint: model.fallbackHint, isSaved: journal.isSaving };
    } catch (error) {
      if (journal.isSaving) ui.notice(whereSaved(run));
      throw error;
    } finally {
      journal.close();
    }
  } finally {
    await model.stop?.();
  }
}

export function whereSaved(run: Run): string {
  const rest = canResume(run) ? "\nTo finish it, add --resume to the same command." : "";
  return `Saved in ${run.file}${rest}`;
}
