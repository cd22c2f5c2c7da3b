import { total } from "./result.ts";
import type { Result } from "./result.ts";

/** For a million tokens, in whatever currency the user gave. */
export interface Prices {
  input: number;
  cached: number;
  output: number;
}

/** What one conversation costs, summaries included. null when a count that it needs is unknown. */
export interface Cost {
  /** Every prompt token at the input price. */
  noCache: number | null;
  /** Only the new tokens at the input price, and the rest at the cached price. */
  idealCache: number | null;
  /** With the cached counts that the server reported. */
  reportedCache: number | null;
  /** False when the replies were not a model's, so there was no output to price. */
  includesReplies: boolean;
}

export function costOf(result: Result, prices: Prices): Cost {
  const { turns, totalPromptTokens: prompt, newTokens, summaryTokens } = result;
  const includesReplies = result.provider !== "scripted" && !result.replay;
  const output = total([
    ...turns.map((turn) => (includesReplies ? turn.replyTokens : 0)),
    ...turns.map((turn) => turn.summaryReplyTokens),
  ]);
  const withCached = (cached: number | null): number | null => {
    if (prompt === null || cached === null || output === null || summaryTokens === null)
      return null;
    const input = prompt - cached + summaryTokens;
    return (input * prices.input + cached * prices.cached + output * prices.output) / 1e6;
  };
  return {
    noCache: withCached(0),
    idealCache: withCached(prompt === null || newTokens === null ? null : prompt - newTokens),
    reportedCache: withCached(total(turns.map((turn) => turn.cachedTokens))),
    includesReplies,
  };
}
