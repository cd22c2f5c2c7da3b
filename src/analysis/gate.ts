// The limits that a build can hold every mode to. A figure that is unknown misses its limit.
import type { Run } from "../core/run/run.ts";
import { needsFacts } from "../core/scenario.ts";
import { count, figure } from "../core/words.ts";
import { UNKNOWN_BILL } from "./biller.ts";
import { compare } from "./comparison.ts";
import type { Selection } from "./comparison.ts";
import { reaches } from "./frontier.ts";
import { total } from "./result.ts";
import type { ModeTotals, SetTotals } from "./set/tally.ts";
import type { Tariff } from "./tariff.ts";

export interface Limits {
  /** A percentage of the checks. */
  minFacts?: number;
  maxTokens?: number;
  maxCost?: number;
}

export interface Miss {
  mode: string;
  limit: keyof Limits;
  /** null when it is unknown. */
  found: number | null;
  message: string;
}

type Gated = Pick<ModeTotals, "mode" | "asks" | "factsSent" | "totalPromptTokens" | "cost">;

const FLAGS = { minFacts: "--min-facts", maxTokens: "--max-tokens", maxCost: "--max-cost" };

const money = new Intl.NumberFormat("en", { maximumSignificantDigits: 8 });

export function missesOf(modes: Gated[], limits: Limits): Miss[] {
  const { minFacts, maxTokens, maxCost } = limits;
  const misses = new Map<string, Miss>();
  for (const { mode, asks, factsSent, totalPromptTokens: tokens, cost } of modes) {
    const miss = (limit: keyof Limits, found: number | null, why: string): void => {
      const missed = missOf(mode, limit, limits, found, why);
      // Repeats that miss in the same way are named once.
      misses.set(missed.message, missed);
    };
    if (minFacts !== undefined && !reaches({ asks, factsSent }, minFacts)) {
      const why = asks
        ? `it sent the facts for ${figure(factsSent)} of ${count(asks, "check")}`
        : "nothing has a recall or evidence check, so its share is unknown";
      miss("minFacts", asks ? (100 * factsSent) / asks : null, why);
    }
    if (maxTokens !== undefined && (tokens ?? Infinity) > maxTokens) {
      const why = tokens === null ? "its total is unknown" : `it sent ${figure(tokens)} tokens`;
      miss("maxTokens", tokens, why);
    }
    // Rounding keeps a float's last digit from failing a bill that is exactly at its limit.
    const bill =
      typeof cost?.withCache === "number" ? Number(cost.withCache.toPrecision(12)) : null;
    if (maxCost !== undefined && (bill ?? Infinity) > maxCost) {
      const unknown = `its cost is unknown${cost ? "" : " without --prices"}`;
      const why = bill === null ? unknown : `it costs ${money.format(bill)}`;
      miss("maxCost", bill, why);
    }
  }
  return [...misses.values()];
}

/** A total that lacks the skipped conversations is not known, so it misses every limit. */
export function missesOfSet({ modes, skipped }: SetTotals, limits: Limits): Miss[] {
  const [first] = skipped;
  if (!first) return missesOf(modes, limits);
  const which = skipped.length > 1 ? `${count(skipped.length, "conversation")}, first ` : "";
  const why = `its figures are unknown, since they lack ${which}${first.where} (${first.why})`;
  const given = (Object.keys(FLAGS) as (keyof Limits)[]).filter((key) => limits[key] !== undefined);
  return modes.flatMap(({ mode }) => given.map((limit) => missOf(mode, limit, limits, null, why)));
}

function missOf(
  mode: string,
  limit: keyof Limits,
  limits: Limits,
  found: number | null,
  why: string,
): Miss {
  return {
    mode,
    limit,
    found,
    message: `${mode} missed ${FLAGS[limit]} ${limits[limit]}: ${why}.`,
  };
}

/** Each repeat must keep to the limits. As in a set, tokens take in summaries, but not asks. */
export function missesOfRuns(selections: Selection[], limits: Limits, tariff?: Tariff): Miss[] {
  if ((limits.minFacts ?? limits.maxTokens ?? limits.maxCost) === undefined) return [];
  const modes = compare(selections, tariff);
  const unplayed = selections.filter(
    (one) => !modes.some(({ run, mode }) => run === one.run && mode === one.mode),
  );
  const plays = modes.flatMap(({ label, repeats, run }) =>
    repeats.map(({ turns, asks, totalPromptTokens, summaryTokens, cost = null }): Gated => ({
      mode: label,
      asks: checksIn(run),
      factsSent: [...turns, ...asks].filter(({ factsSent, error }) => factsSent && !error).length,
      totalPromptTokens: total([totalPromptTokens, summaryTokens]),
      cost,
    })),
  );
  const unknown = { factsSent: 0, totalPromptTokens: null, cost: UNKNOWN_BILL.cost };
  const unreached = unplayed.map(({ mode, run }) => ({ mode, asks: checksIn(run), ...unknown }));
  return missesOf([...plays, ...unreached], limits);
}

/** A check that a play never reached counts too, as one that was not sent its facts. */
function checksIn({ scenario }: Run): number {
  return scenario.turns.filter(needsFacts).length;
}
