// Reduces a played conversation to the figures that a set keeps of it.
import { errorOf } from "../../core/run/run.ts";
import type { Play, Run } from "../../core/run/run.ts";
import { transcript } from "../../core/run/transcript.ts";
import { needsFacts, unscriptedTurns, usesTools } from "../../core/scenario.ts";
import type { Figures, Member, PlayFigures } from "../../core/set.ts";
import { factsWereSent } from "../recall/sent.ts";
import { judgeRecall } from "../recall/verdict.ts";
import { analysePlay } from "../result.ts";

export function figuresOf({ where, uncounted }: Member, run: Run): Figures {
  const standIns = run.server.writesReplies ? 0 : unscriptedTurns(run.scenario).length;
  const plays = run.plays.map((play) => playFigures(run, play));
  const hasTimes = run.scenario.turns.some(({ timeMs }) => timeMs !== undefined);
  return { where, uncounted, standIns, usesTools: usesTools(run.scenario), hasTimes, plays };
}

function playFigures(run: Run, play: Play): PlayFigures {
  const { turns } = run.scenario;
  // NaN is an unknown count, and carries through the sums.
  const start = play.turns.length < turns.length ? NaN : 0;
  let [requests, promptTokens, askPromptTokens, longestPromptTokens] = [0, start, start, 0];
  let failed: PlayFigures["failed"];
  play.turns.forEach((record, at) => {
    let tokens = record.error ? NaN : 0;
    for (const { reply } of record.requests) tokens += reply?.promptTokens ?? NaN;
    if (turns[at]!.isAsk) askPromptTokens += tokens;
    else {
      requests += record.requests.length;
      promptTokens += tokens;
      if (tokens > longestPromptTokens) longestPromptTokens = tokens;
    }
    const error = errorOf(record);
    if (error) failed ??= { turn: at + 1, failure: error.failure };
  });
  // With no model, a count is the sum of the sizes, so the check would prove nothing.
  const checked = run.server.writesReplies ? analysePlay(run, play) : undefined;
  if (checked?.turns.some(({ cause }) => cause === "cached-left-out")) promptTokens = NaN;
  return {
    requests,
    promptTokens: Number.isNaN(promptTokens) ? null : promptTokens,
    askPromptTokens: Number.isNaN(askPromptTokens) ? null : askPromptTokens,
    longestPromptTokens,
    checks: checksOf(run, play),
    failed,
    failedFormula: checked?.check === "failed" || undefined,
  };
}

/** A check that the play never reached still counts, as one that was not sent its facts. */
function checksOf(run: Run, play: Play): PlayFigures["checks"] {
  const { turns } = run.scenario;
  const checked = turns.flatMap((turn, at) => (needsFacts(turn) ? [at] : []));
  const played = checked.length > 0 ? transcript(run, play) : [];
  return checked.map((at) => {
    const [{ group }, asked] = [turns[at]!, played[at]];
    if (!asked || asked.record.error) return { group, factsSent: false };
    // Judging a reply may search the whole history, which is wasted when no model wrote one.
    const { factsSent, recall } = run.server.writesReplies
      ? judgeRecall(asked, played)
      : { factsSent: factsWereSent(asked, played), recall: null };
    const remembered = recall ? recall === "remembered" : undefined;
    return { group, factsSent: factsSent ?? false, remembered };
  });
}
