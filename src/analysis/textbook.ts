import { specOf } from "../modes/names.ts";
import type { Message } from "../message.ts";
import type { Sizes } from "../store/run.ts";
import type { Exchange } from "../store/transcript.ts";
import { addCounts, tokensOf } from "./formula.ts";
import type { Counts, MeanSizes } from "./formula.ts";
import { hasFormula, windowAtTurn, windowInTurns } from "./window-formula.ts";

/** The formula's first layer: a play priced as if every message had the mean size. */
export interface Textbook {
  sizes: MeanSizes;
  /** How many turns each session had. */
  sessionTurns: number[];
  counts: Counts;
  tokens: number;
  byTurn: number[];
  twiceTheTurnsTokens: number;
}

export function textbookOf(
  mode: string,
  exchanges: Exchange[],
  resent: Set<Message>,
  measured: Sizes,
): Textbook | null {
  const spec = specOf(mode);
  const switched = exchanges.some(({ record }) => record.typed && record.typed.mode !== mode);
  if (!spec || !hasFormula(spec) || switched || exchanges.length === 0) return null;

  const replies = [...resent].filter(({ role }) => role === "assistant");
  const sizes = {
    s: mean(exchanges.map(({ record }) => measured.system.get(record.system))),
    u: mean(exchanges.map(({ turn }) => measured.user.get(turn.user))),
    a: mean(replies.map(({ content }) => measured.assistant.get(content))),
  };
  if (!(sizes.u > 0) || Number.isNaN(sizes.s + sizes.a)) return null;

  const turnInSession = ({ at }: Exchange): number => at / 2 + 1;
  const sessionTurns = [...new Map(exchanges.map((e) => [e.stored, turnInSession(e)])).values()];
  const countsFor = (factor: number): Counts =>
    addCounts(sessionTurns.map((T) => windowInTurns(spec, factor * T, sizes)));
  const rounded = (counts: Counts): number => Math.round(tokensOf(counts, sizes) * 100) / 100;
  return {
    sizes,
    sessionTurns,
    counts: countsFor(1),
    tokens: rounded(countsFor(1)),
    byTurn: exchanges.map((exchange) =>
      rounded(windowAtTurn(spec, turnInSession(exchange), sizes)),
    ),
    twiceTheTurnsTokens: rounded(countsFor(2)),
  };
}

function mean(values: (number | null | undefined)[]): number {
  return values.reduce<number>((sum, value) => sum + (value ?? NaN), 0) / (values.length || 1);
}
