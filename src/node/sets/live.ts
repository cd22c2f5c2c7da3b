// Plays a set's conversations on a model. Each is an ordinary run, saved turn by turn in a folder
// beside the set's file, so that `show` can open it and a resumed set asks nothing twice.
import { mkdirSync } from "node:fs";
import { ifReadable, ModeError, ModelError } from "../../core/errors.ts";
import { hashOf } from "../../core/hash.ts";
import type { ChatModel } from "../../core/model.ts";
import { errorOf, isFinished, newRun } from "../../core/run/run.ts";
import type { Run } from "../../core/run/run.ts";
import { scriptOf, unscriptedTurns } from "../../core/scenario.ts";
import type { Scenario } from "../../core/scenario.ts";
import type { Member, Skipped } from "../../core/set.ts";
import type { Context, Notify } from "../../core/ui.ts";
import { turnsNamed } from "../../core/words.ts";
import { runExperiment } from "../../engine/experiment.ts";
import { listRuns } from "../runs/folder.ts";
import { Journal } from "../runs/journal.ts";
import { openProbeCache } from "../runs/probe-cache.ts";
import { readRun } from "../runs/read.ts";
import type { ConversationSource } from "../logs/source.ts";
import type { SetPlan } from "./plan.ts";

export function livePlayer(
  { options, modes, settings }: SetPlan,
  model: ChatModel,
  folder: string,
  howMany: number,
  { ui, signal }: Context,
): (member: Member) => Promise<Run> {
  const { server } = model;
  const names = modes.map(({ name }) => name);
  const cache = openProbeCache(options.results, server);
  mkdirSync(folder, { recursive: true });
  const takeSavedRun = savedRunsIn(folder, ui.notice);
  let begun = 0;

  return async ({ where, scenario: written }) => {
    const place = `Conversation ${++begun} of ${howMany}`;
    const scenario = { ...written, name: where, modes: names };
    const saved = takeSavedRun(scenario);
    if (saved && isFinished(saved)) return saved;

    const maxReply = options.maxReply ?? scenario.maxReply ?? settings.maxReply;
    const setup = { modes: names, server, settings: { ...settings, maxReply } };
    using recorder = saved
      ? Journal.resume(saved, ui.notice)
      : Journal.start(folder, newRun({ kind: "experiment", ...setup }, scenario), ui.notice);
    const progress = (text: string): void => ui.progress(`${place}: ${text}`);
    await runExperiment({ recorder, model, modes, cache, ui: { ...ui, progress }, signal });

    for (const error of recorder.run.plays.flatMap(({ turns }) => turns.map(errorOf))) {
      // A missing server or a broken mode would fail every other conversation too.
      if (error?.failure === "unavailable") throw new ModelError(error.failure, error.message);
      if (error?.failure === "mode") throw new ModeError(`${where}: ${error.message}`);
      if (error && error.failure !== "overflow") ui.notice(`${where}: ${error.message}.`);
    }
    return recorder.run;
  };
}

/**
 * Finds a conversation's saved run by what it says, since its place changes when a line is added
 * above it or the log's path is typed another way. Each run is given out once.
 */
function savedRunsIn(folder: string, notify: Notify): (scenario: Scenario) => Run | undefined {
  const filesOf = new Map<string, string[]>();
  for (const { file } of listRuns(folder)) {
    const run = ifReadable(() => readRun(file), notify);
    if (!run) continue;
    const script = hashOf(scriptOf(run.scenario));
    filesOf.set(script, [...(filesOf.get(script) ?? []), file]);
  }
  return (scenario) => {
    const file = filesOf.get(hashOf(scriptOf(scenario)))?.pop();
    return file === undefined ? undefined : readRun(file);
  };
}

/** Skips what --replay cannot play. */
export async function* replayable(source: ConversationSource): AsyncIterable<Member | Skipped> {
  for await (const found of source.read()) {
    const unscripted = "why" in found ? [] : unscriptedTurns(found.scenario);
    const why = `--replay needs a reply on ${turnsNamed(unscripted)}`;
    yield unscripted.length > 0 ? { where: found.where, why } : found;
  }
}
