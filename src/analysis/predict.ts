// Prices a mode without playing it: the mode is shown a transcript that already exists, and the
// sizes of what it would send are added up.
import { ModelError } from "../errors.ts";
import { message, splitSystem } from "../message.ts";
import type { Helpers } from "../modes/mode.ts";
import { hasRemedy, parseMode } from "../modes/names.ts";
import { buildMode } from "../modes/remedies.ts";
import type { Scenario } from "../scenario/scenario.ts";
import type { Run } from "../store/run.ts";
import { transcript } from "../store/transcript.ts";
import type { Exchange } from "../store/transcript.ts";
import { unmentioned } from "./recall.ts";

export interface Prediction {
  mode: string;
  predictedTokens: number;
  /** Of the turns with a `recall` check, how many would have been sent their facts. */
  factsSent: number;
  recallTurns: number;
  dropsSomething: boolean;
}

async function priceMode(
  name: string,
  { system, facts }: Scenario,
  exchanges: Omit<Exchange, "record">[],
  size: Helpers["size"],
): Promise<Prediction> {
  const { select } = buildMode(parseMode(name));
  const summarize = (): never => {
    throw new Error("A summary cannot be predicted.");
  };
  const prediction = {
    mode: name,
    predictedTokens: 0,
    factsSent: 0,
    recallTurns: 0,
    dropsSomething: false,
  };
  for (const { turn, stored, at } of exchanges) {
    const conversation = { system, facts, history: stored.slice(0, at), next: stored[at]! };
    const sent = await select(conversation, { size, summarize });
    const parts = splitSystem(sent);
    for (const item of [message("system", parts.system), ...parts.rest]) {
      prediction.predictedTokens += await size(item);
    }
    prediction.dropsSomething ||= parts.rest.length <= at;
    if (turn.recall) prediction.recallTurns++;
    if (turn.recall && unmentioned(turn.recall, sent).length === 0) prediction.factsSent++;
  }
  return prediction;
}

/** `--mode all` is easily read as "every mode", so a run of `all` alone prices the others too. */
export async function priceOtherModes(run: Run, size: Helpers["size"]): Promise<Prediction[]> {
  const play = run.plays[0];
  const answered = play?.turns.filter(({ promptTokens }) => promptTokens !== null) ?? [];
  const applies = run.kind === "experiment" && run.modes.join() === "all";
  if (!play || !applies || answered.length < run.scenario.turns.length) return [];

  const exchanges = transcript(run, play);
  const predictions: Prediction[] = [];
  for (const name of run.scenario.modes) {
    const pinsNothing = hasRemedy(name, "facts") && run.scenario.facts === "";
    if (name === "all" || hasRemedy(name, "summary") || pinsNothing) continue;
    predictions.push(await priceMode(name, run.scenario, exchanges, size));
  }
  return predictions;
}

/** The same from a saved run alone. Nothing is predicted if a size that it needs was not saved. */
export async function savedPredictions(run: Run): Promise<Prediction[]> {
  try {
    return await priceOtherModes(run, async ({ role, content }) => {
      const tokens = run.sizes[role].get(content);
      if (typeof tokens !== "number") throw new ModelError("refused", "no size was saved");
      return tokens;
    });
  } catch (error) {
    if (error instanceof ModelError) return [];
    throw error;
  }
}
