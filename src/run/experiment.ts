import { setImmediate } from "node:timers/promises";
import pLimit from "p-limit";
import { priceOtherModes } from "../analysis/predict.ts";
import { ModelError } from "../errors.ts";
import type { NamedMode } from "../modes/mode.ts";
import type { ChatModel, Ui } from "../providers/model.ts";
import type { Journal } from "../store/journal.ts";
import type { ProbeCache } from "../store/probe-cache.ts";
import { isWhole } from "../store/run.ts";
import type { Play, Run } from "../store/run.ts";
import { sentMessages, transcript } from "../store/transcript.ts";
import { SharedRequests } from "./ask.ts";
import { measurePlay } from "./measure.ts";
import { settled } from "./settled.ts";
import { playScenario, replyLimit } from "./play.ts";
import { Sizer } from "./sizer.ts";
import { Summarizer } from "./summarizer.ts";

export interface Experiment {
  journal: Journal;
  model: ChatModel;
  modes: NamedMode[];
  cache: ProbeCache;
  concurrency: number;
  ui: Ui;
  signal: AbortSignal;
}

/** Plays every mode and repeat that the journal's run still lacks, and sizes what they sent. */
export async function runExperiment(experiment: Experiment): Promise<void> {
  const { journal, model, modes, cache, concurrency, ui, signal } = experiment;
  const { run } = journal;
  const sizer = new Sizer(model, cache, run, (entry) => journal.add(entry));
  const shared = shareRequests(run, model);
  const totalTurns = run.plays.length * run.scenario.turns.length;
  let serverIsGone = false;
  let hasAllSizes = true;

  const sizing = async (measure: () => Promise<unknown>): Promise<void> => {
    try {
      if (!serverIsGone) await measure();
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      serverIsGone ||= error.failure === "unavailable";
      hasAllSizes = false;
      ui.notice(`Could not measure message sizes: ${error.message}.`);
    }
  };

  const playOne = async (play: Play): Promise<void> => {
    const { ask } = shared[play.repeat - 1]!;
    const mode = modes.find(({ name }) => name === play.mode)!;
    const setup = { mode, ask, size: sizer.size, summarizer: new Summarizer(ask, play) };
    await playScenario(journal, play, setup, async (index) => {
      // `scripted` never waits for anything, so Ctrl-C needs this chance to be heard.
      await setImmediate();
      signal.throwIfAborted();
      const done = run.plays.reduce((sum, { turns }) => sum + turns.length, 0);
      const percent = Math.floor((100 * done) / totalTurns);
      ui.progress(`${play.mode}, turn ${index + 1} of ${run.scenario.turns.length} (${percent}%)`);
      return !serverIsGone;
    });
    serverIsGone ||= play.turns.at(-1)?.error?.failure === "unavailable";
    // Probes come after the turns because each one evicts the server's cached prompt.
    await sizing(() => measurePlay(run, play, sizer, ui));
  };

  const limit = pLimit(concurrency);
  await settled(run.plays.map((play) => limit(playOne, play)));
  if (hasAllSizes) await sizing(() => priceOtherModes(run, sizer.size));

  journal.add({
    type: "end",
    status: !serverIsGone && hasAllSizes && isWhole(run) ? "complete" : "failed",
  });
}

/** One for each repeat. A resumed run shares its saved answers, as it would have done unbroken. */
function shareRequests(run: Run, model: ChatModel): SharedRequests[] {
  const shared = Array.from({ length: run.settings.repeat }, () => new SharedRequests(model.chat));
  for (const play of run.plays) {
    for (const exchange of transcript(run, play)) {
      const { error, reply, promptTokens, replyTokens, durationMs, request, response } =
        exchange.record;
      if (error) continue;
      const { cachedTokens = null, cut = false } = exchange.record;
      const answer = {
        promptTokens,
        cachedTokens,
        replyTokens,
        durationMs: durationMs ?? undefined,
        cutBy: cut ? ("reply-limit" as const) : undefined,
        request,
        response,
      };
      const maxTokens = replyLimit(run, exchange.turn);
      shared[play.repeat - 1]!.remember(sentMessages(exchange), maxTokens, {
        ...answer,
        text: reply,
      });
    }
  }
  return shared;
}
