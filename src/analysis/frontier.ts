// Weighs what each mode costs against the facts that it sends, and chooses one.
import { specOf } from "../modes/names.ts";
import type { ModeTotals, SetTotals } from "./set/tally.ts";
import type { Tariff } from "./tariff.ts";

/** `--min-facts`, when it is not given. */
export const EVERY_FACT = 100;

export interface Choice {
  /** The modes that nothing beats on both cost and facts sent, from the cheapest up. */
  frontier: ModeTotals[];
  /** The cheapest that reaches the share of facts asked for. null with no checks, or if none does. */
  recommended: ModeTotals | null;
}

/** `modes` are those that were played on the whole set. `tried` counts the others too. */
export type Sweep = SetTotals & Choice & { minFacts: number; tried: number };

/** All that a report needs in order to explain a choice. */
export interface Weighed extends Choice {
  modes: ModeTotals[];
  minFacts: number;
  conversations: number;
  tariff?: Tariff;
}

export function choose(modes: ModeTotals[], minFacts: number): Choice {
  const frontier = frontierOf(modes);
  return { frontier, recommended: frontier.find((mode) => reaches(mode, minFacts)) ?? null };
}

/** Why an application may not be able to use a mode, however well it does on the checks. */
export function caveatsOf(totals: ModeTotals): string[] {
  const remedies = specOf(totals.mode)?.remedies ?? [];
  return [
    ...(dropsLastReply(totals) ? ['It drops even the last reply, which "Yes, do it" needs.'] : []),
    ...remedies.flatMap(({ name, caveat }) => (caveat ? `+${name} ${caveat}.` : [])),
  ];
}

/** The modes to fall back on, if a caveat rules out the best one. */
export function withoutCaveats(modes: ModeTotals[], minFacts: number): ModeTotals[] {
  const { recommended, frontier } = choose(modes, minFacts);
  const best = recommended ?? frontier.at(-1);
  // A budget is no cure for dropping the last reply, since the cheapest has no room for it either.
  const room = best && dropsLastReply(best) ? 0 : 1;
  return modes.filter((mode) => caveatsOf(mode).length === 0 && !dropsLastReply(mode, room));
}

/** `room` is how many exchanges a budget of tokens is taken to hold. */
function dropsLastReply({ mode }: ModeTotals, room = 1): boolean {
  const window = specOf(mode)?.window;
  return window?.formula(window.n, { earlier: 1, pinned: 0, fitting: () => room }).replies === 0;
}

/** Money, with the cache, when there are prices, and otherwise tokens. null is unknown. */
export function priceOf({ cost, totalPromptTokens }: ModeTotals): number | null {
  return cost ? cost.withCache : totalPromptTokens;
}

/** With no checks, no mode reaches any percentage. */
export function reaches(mode: { asks: number; factsSent: number }, percentage: number): boolean {
  // The margin is for a percentage such as 28.8, which a float cannot hold exactly.
  return mode.asks > 0 && (100 * mode.factsSent) / mode.asks >= percentage - 1e-9;
}

export function frontierOf(modes: ModeTotals[]): ModeTotals[] {
  const frontier: ModeTotals[] = [];
  for (const mode of cheapestFirst(modes)) {
    if (mode.factsSent > (frontier.at(-1)?.factsSent ?? -1)) frontier.push(mode);
  }
  return frontier;
}

/** Leaves out those whose price is unknown. Of two that do the same, the simpler comes first. */
export function cheapestFirst(modes: ModeTotals[]): ModeTotals[] {
  return modes
    .filter((mode) => priceOf(mode) !== null)
    .sort((a, b) => priceOf(a)! - priceOf(b)! || b.factsSent - a.factsSent || bySimplicity(a, b));
}

/** `all` before `pairs9`, `pairs1` before `last3`, and any window before one with a remedy. */
export function bySimplicity(a: ModeTotals, b: ModeTotals): number {
  const [one, other] = [specOf(a.mode), specOf(b.mode)];
  if (!one || !other) return 0;
  return one.remedies.length - other.remedies.length || one.window.n - other.window.n;
}

/** At most `most` of the items, evenly spaced, with both ends and `kept` among them. */
export function spread<Item>(items: Item[], most: number, kept?: Item | null): Item[] {
  if (items.length <= most) return items;
  const step = (items.length - 1) / (most - 1);
  const places = Array.from({ length: most }, (_, at) => Math.round(at * step));
  const place = kept ? items.indexOf(kept) : -1;
  if (place >= 0 && !places.includes(place)) {
    places[Math.max(1, Math.min(most - 2, Math.round(place / step)))] = place;
  }
  return items.filter((_, at) => places.includes(at));
}
