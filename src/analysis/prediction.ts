import type { Run } from "../core/run/run.ts";
import { analysePlay } from "./result.ts";

/** What a mode would have cost and sent. It is never mixed with what was measured. */
export interface Prediction {
  mode: string;
  predictedTokens: number;
  /** Of the turns with a `recall` check, how many would have been sent their facts. */
  factsSent: number;
  recallTurns: number;
  dropsSomething: boolean;
}

export function predictionOf(imagined: Run): Prediction {
  const { mode, turns, totalPromptTokens } = analysePlay(imagined, imagined.plays[0]!);
  return {
    mode,
    predictedTokens: totalPromptTokens!,
    factsSent: turns.filter(({ factsSent }) => factsSent).length,
    recallTurns: turns.filter(({ factsSent }) => factsSent !== null).length,
    dropsSomething: turns.some(({ messagesDropped }) => messagesDropped > 0),
  };
}
