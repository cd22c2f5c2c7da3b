// The words and the table that explain a choice between modes, on a terminal and on a page.
import { caveatsOf, choose, priceOf, withoutCaveats } from "../analysis/frontier.ts";
import type { Weighed } from "../analysis/frontier.ts";
import type { ModeTotals } from "../analysis/set/tally.ts";
import { count, figure } from "../core/words.ts";
import { describeMode } from "../modes/names.ts";
import { percent } from "./comparison.ts";
import { tabulate } from "./report.ts";
import type { Table } from "./report.ts";

export interface Verdict {
  headline: string;
  reasons: string[];
}

/** A cache never expires if the requests do not say when they were sent. */
export const BEST_CASE = 'With no times, "with cache" is a best case.';

export function hasChecks({ modes }: Weighed): boolean {
  return modes.some(({ asks }) => asks > 0);
}

export function baselineOf({ modes }: Weighed): ModeTotals | undefined {
  return modes.find(({ mode }) => mode === "all");
}

export function verdictOf(weighed: Weighed): Verdict {
  const { recommended, frontier, minFacts } = weighed;
  if (!hasChecks(weighed)) {
    const why = "With no checks, nothing shows what a mode loses.";
    return { headline: "No mode is recommended.", reasons: [why] };
  }
  if (recommended) {
    const { mode } = recommended;
    const does = `It ${describeMode(mode)}. ${results(recommended, weighed)}`;
    const reasons = [does, ...caveats(recommended, minFacts, weighed)];
    return { headline: `Recommended: ${mode}.`, reasons };
  }
  const best = frontier.at(-1);
  if (!best) return { headline: "No mode is recommended.", reasons: ["Every cost is unknown."] };
  return {
    headline: `No mode sends the facts for ${minFacts}% of the checks.`,
    reasons: [
      `The nearest is ${best.mode}. ${results(best, weighed)}`,
      ...caveats(best, (100 * best.factsSent) / best.asks, weighed),
      ...neverSaid(weighed),
    ],
  };
}

/** A check that even `all` misses is most often mistyped, so the reader is told where it is. */
function neverSaid(weighed: Weighed): string[] {
  const all = baselineOf(weighed);
  if (!all?.firstUnsent || all.failed.length > 0) return [];
  const missed = count(all.asks - all.factsSent, "check");
  return [`Even all misses ${missed}, whose facts were never said, first in ${all.firstUnsent}.`];
}

function results(chosen: ModeTotals, weighed: Weighed): string {
  const facts = `${figure(chosen.factsSent)} of ${count(chosen.asks, "check")}`;
  const [price, whole] = [priceOf(chosen)!, priceOf(baselineOf(weighed) ?? chosen)];
  // Nothing is free, however the share is rounded.
  const saved = whole ? Math.min(0.99, 1 - price / whole) : 0;
  const against =
    Math.abs(saved) < 0.005
      ? ""
      : `, ${percent(Math.abs(saved))} ${saved > 0 ? "less" : "more"} than all`;
  return `The facts are sent for ${facts}, at ${priceInWords(price, weighed)}${against}.`;
}

/** A mode with a caveat may be one that the reader cannot use, so the next best is named too. */
function caveats(chosen: ModeTotals, minFacts: number, weighed: Weighed): string[] {
  const doubts = caveatsOf(chosen);
  const others = withoutCaveats(weighed.modes, minFacts);
  const other = doubts.length > 0 && choose(others, minFacts).recommended;
  if (!other) return doubts;
  const price = priceInWords(priceOf(other)!, weighed);
  return [...doubts, `If that matters, use ${other.mode}, at ${price}.`];
}

export function priceInWords(price: number, { tariff }: Weighed): string {
  if (!tariff) return count(price, "token");
  return (tariff.listing ? "$" : "a cost of ") + money(price, price);
}

/** What a mode's price is a measure of, as a chart or a caption says it. */
export function priceLabel({ tariff, conversations }: Weighed): string {
  const many = count(tariff?.conversations ?? conversations, "conversation");
  if (!tariff) return `Prompt tokens for ${many}`;
  return `Cost of ${many}${tariff.listing ? ", in dollars" : ""}`;
}

/** A column's amounts share their decimal places, which are enough for the smallest of them. */
export function money(amount: number, smallest: number): string {
  const needed = Math.min(12, Math.max(2, 2 - Math.floor(Math.log10(smallest || 1))));
  const places = smallest >= 100 ? 0 : needed;
  return amount.toLocaleString("en", {
    minimumFractionDigits: places,
    maximumFractionDigits: places,
  });
}

/** `isNarrow` leaves out the tokens where there is money to show. */
export function choiceTable(modes: ModeTotals[], weighed: Weighed, isNarrow = false): Table {
  const isPriced = !!weighed.tariff;
  const whole = baselineOf(weighed) && priceOf(baselineOf(weighed)!);
  const smallest = Math.min(...modes.map((mode) => priceOf(mode) ?? Infinity));
  const cost = (amount?: number | null): string | null =>
    typeof amount === "number" ? money(amount, smallest) : null;
  return tabulate(modes, [
    { name: "Mode", cell: ({ mode }) => mode },
    { name: "Tokens", cell: (mode) => mode.totalPromptTokens, shown: !(isNarrow && isPriced) },
    { name: "No cache", cell: (mode) => cost(mode.cost?.noCache), shown: isPriced },
    { name: "With cache", cell: (mode) => cost(mode.cost?.withCache), shown: isPriced },
    {
      name: "Of all",
      cell: (mode) => (priceOf(mode) === null ? null : percent(priceOf(mode)! / whole!)),
      shown: !!whole,
    },
    { name: "Facts sent", cell: shareOfFacts, shown: hasChecks(weighed) },
  ]);
}

/** It is rounded down, so that 100% means every fact and the figure can be given to --min-facts. */
export function shareOfFacts({ factsSent, asks }: ModeTotals): string {
  return `${Math.floor((1000 * factsSent) / asks) / 10}%`;
}
