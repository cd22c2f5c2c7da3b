// Applies the textbook formula to a play, with the mean sizes of the messages that it sent.
import type { Message } from "../core/message.ts";
import type { Sizes } from "../core/run/sizes.ts";
import type { PlayedTurn } from "../core/run/transcript.ts";
import { specOf } from "../modes/names.ts";
import { addCounts, tokensOf } from "./formula.ts";
import type { Counts, MeanSizes } from "./formula.ts";
import { hasFormula, windowAtTurn, windowInTurns } from "./window-formula.ts";

/** A play's tokens, worked out as if every message had the mean size. */
export interface Textbook {
  /** Whose formula it is. A watched program takes that of the mode which it works as. */
  mode: string;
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
  played: PlayedTurn[],
  repliesSent: Message[],
  measured: Sizes,
): Textbook | null {
  const spec = specOf(mode);
  const switched = played.some(({ record }) => record.typed && record.typed.mode !== mode);
  if (!spec || !hasFormula(spec) || switched || played.length === 0 || !isInPairs(played))
    return null;

  const sizes = {
    s: mean(played.map(({ system }) => measured.system.get(system))),
    u: mean(played.map(({ turn }) => measured.user.get(turn.user))),
    a: mean(repliesSent.map(({ content }) => measured.assistant.get(content))),
  };
  if (!(sizes.u > 0) || Number.isNaN(sizes.s + sizes.a)) return null;

  const turnInSession = ({ exchangesBefore }: PlayedTurn): number => exchangesBefore + 1;
  const sessionTurns = [
    ...new Map(played.map((turn) => [turn.session, turnInSession(turn)])).values(),
  ];
  const countsFor = (factor: number): Counts =>
    addCounts(sessionTurns.map((T) => windowInTurns(spec, factor * T, sizes)));
  const rounded = (counts: Counts): number => Math.round(tokensOf(counts, sizes) * 100) / 100;
  return {
    mode,
    sizes,
    sessionTurns,
    counts: countsFor(1),
    tokens: rounded(countsFor(1)),
    byTurn: played.map((turn) => rounded(windowAtTurn(spec, turnInSession(turn), sizes))),
    twiceTheTurnsTokens: rounded(countsFor(2)),
  };
}

/** The formula knows only exchanges of one user message and one reply. */
function isInPairs(played: PlayedTurn[]): boolean {
  const hasGreeting = played[0]!.messagesBefore > 0;
  return !hasGreeting && played.every(({ turn, arrived }) => !turn.isStep && arrived.length === 1);
}

function mean(values: (number | null | undefined)[]): number {
  return values.reduce<number>((sum, value) => sum + (value ?? NaN), 0) / (values.length || 1);
}
