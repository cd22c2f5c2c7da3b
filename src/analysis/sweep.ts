// Which modes a sweep tries. The families are read from the table of modes, and their sizes from
// the conversations.
import { parseMode } from "../modes/names.ts";
import { REMEDIES, WINDOWS } from "../modes/table.ts";
import type { RemedyRow, Row } from "../modes/table.ts";
import { cheapestFirst, choose, priceOf, reaches, spread } from "./frontier.ts";
import type { ModeTotals } from "./set/tally.ts";

/** How far conversations go. A window that is any larger sends all that `all` does. */
export interface Extent {
  messages: number;
  promptTokens: number;
  /** A prompt with no history in it, and so the least that a budget of tokens can be. */
  bareTokens: number;
}

/** Up to this many messages, a window that counts them is tried at every size. */
const FEW_MESSAGES = 25;
const MOST_SIZES = 6;
const REMEDY_SIZES = [1, 2, 4, 8];
const MOST_FINALISTS = 8;

/** From the tokens that some conversations came to under `none` and under `all`. */
export function extentOf(
  conversations: number,
  requests: number,
  noneTokens: number | null,
  allTokens: number | null,
): Extent {
  const [bareTokens, meanTokens] = [noneTokens, allTokens].map(
    (sum) => (sum ?? 0) / (requests || 1),
  );
  return {
    messages: Math.ceil((2 * requests) / conversations) + 1,
    // A prompt that grows steadily ends as far above its mean as it began below.
    promptTokens: 2 * meanTokens! - bareTokens!,
    bareTokens: bareTokens!,
  };
}

/** Leaves out those that need a model, and those that would have nothing to work on. */
export function remediesToTry(set: { hasFacts: boolean; hasCalls: boolean }): RemedyRow[] {
  return REMEDIES.filter(
    ({ needs, shortens }) =>
      needs !== "model" && (needs !== "facts" || set.hasFacts) && (!shortens || set.hasCalls),
  );
}

function withRemedy(mode: string, remedy: Row, n = remedy.parameter?.usual ?? 1): string {
  return parseMode(`${mode}+${named(remedy, n)}`).name;
}

/** Whether it is just a run of the newest messages, whatever their size. */
export function isPlainWindow({ mode }: ModeTotals): boolean {
  return /^(none|all|(last|pairs)\d+)$/.test(mode);
}

/** Every window at sizes that double, and every remedy on every window. */
export function firstTries(extent: Extent, remedies: RemedyRow[]): string[] {
  return WINDOWS.flatMap((window) => {
    const sizes = sizesOf(window, extent);
    const isShort = window.needs !== "sizes" && extent.messages <= FEW_MESSAGES;
    const alone = isShort ? Array.from({ length: extent.messages }, (_, at) => at + 1) : sizes;
    // Only one number varies at a time: the window's, or else the remedy's.
    const remedied = remedies.flatMap((remedy) =>
      window.parameter
        ? [sizes[0]!, middle(sizes)].map((n) => withRemedy(named(window, n), remedy))
        : REMEDY_SIZES.map((n) => withRemedy(window.name, remedy, n)),
    );
    return [...alone.map((n) => named(window, n)), ...remedied];
  });
}

/**
 * With no checks, only the cost can differ. What decides it is whether a window slides, and so
 * breaks the cache, or cuts now and then. Both get a size that a typical conversation outgrows.
 */
export function triesWithoutChecks(typical: Extent, remedies: RemedyRow[]): string[] {
  const budget = rounded((typical.bareTokens + typical.promptTokens) / 2);
  const keepingCache = [{ mode: "all" }, { mode: `halve${budget}` }];
  return [
    `pairs${rounded(typical.messages / 10)}`,
    `tokens${budget}`,
    ...keepingCache.map(({ mode }) => mode),
    ...shortened(keepingCache, remedies),
  ];
}

/** A remedy that only shortens may save something on top of any other. */
export function shortened(modes: { mode: string }[], remedies: RemedyRow[]): string[] {
  return remedies
    .filter(({ shortens }) => shortens)
    .flatMap((remedy) => modes.map(({ mode }) => withRemedy(mode, remedy)));
}

/**
 * The modes that did best in a trial. Other conversations may ask for facts that these miss, so
 * the cheapest of a few other families that sent enough go with them.
 */
export function finalists(tried: ModeTotals[], minFacts: number): string[] {
  const { frontier, recommended } = choose(tried, minFacts);
  const runnersUp = new Map<string, ModeTotals>();
  for (const totals of cheapestFirst(tried).filter((mode) => reaches(mode, minFacts))) {
    // `pairs2` and `last5` are of two families, but may send just the same.
    const isTwin = [...runnersUp.values()].some((other) => priceOf(other) === priceOf(totals));
    const family = sizedOf(totals.mode)?.withSize(1) ?? totals.mode;
    if (runnersUp.size < 4 && !isTwin && !runnersUp.has(family)) runnersUp.set(family, totals);
  }
  const best = [...spread(frontier, MOST_FINALISTS, recommended), ...runnersUp.values()];
  return best.map(({ mode }) => mode);
}

/**
 * The next size to try in each family, between the largest that sends too few facts and
 * the smallest that sends enough. A family is left alone once its miss costs `toBeat` or more.
 */
export function nextTries(
  tried: ModeTotals[],
  extent: Extent,
  minFacts: number,
  toBeat: number,
): string[] {
  const families = new Map<string, (Sized & { totals: ModeTotals })[]>();
  for (const totals of tried) {
    const sized = sizedOf(totals.mode);
    if (!sized) continue;
    const family = sized.withSize(1);
    families.set(family, [...(families.get(family) ?? []), { ...sized, totals }]);
  }
  return [...families.values()].flatMap((members) => {
    const { row, withSize } = members[0]!;
    const [least, most] = rangeOf(row, extent);
    const enough = members.filter(({ totals }) => reaches(totals, minFacts));
    const high = Math.min(most + 1, ...enough.map(({ n }) => n));
    const miss = members.filter(({ n }) => n < high).sort((a, b) => b.n - a.n)[0];
    if (miss && (priceOf(miss.totals) ?? Infinity) >= toBeat) return [];
    const low = miss?.n ?? least - 1;
    // Large sizes are slow to play, so a wide gap is closed by doubling from below.
    const between = Math.min((low + high) / 2, 2 * Math.max(low, least));
    const n = row.needs === "sizes" ? rounded(between) : Math.round(between);
    return low < n && n < high ? [withSize(n)] : [];
  });
}

/** The number that varies in a mode's family. */
interface Sized {
  row: Row;
  n: number;
  withSize(n: number): string;
}

function sizedOf(mode: string): Sized | undefined {
  const { window, remedies } = parseMode(mode);
  const parts = [window, ...remedies];
  const row = parts.find(({ parameter }) => parameter);
  const withSize = (n: number): string =>
    parseMode(parts.map((part) => named(part, part === row ? n : part.n)).join("+")).name;
  return row && { row, n: row.n, withSize };
}

function rangeOf(row: Row, extent: Extent): [least: number, most: number] {
  if (row.needs === "sizes") return [Math.ceil(extent.bareTokens), Math.ceil(extent.promptTokens)];
  return [
    1,
    WINDOWS.some(({ name }) => name === row.name) ? extent.messages : REMEDY_SIZES.at(-1)!,
  ];
}

/** Sizes that double their distance from the least, up to about half of the most. */
function sizesOf(row: Row, extent: Extent): number[] {
  const [least, most] = rangeOf(row, extent);
  const sizes =
    row.needs === "sizes"
      ? [64, 32, 16, 8, 4, 2].map((parts) => rounded(least + (most - least) / parts))
      : Array.from({ length: Math.max(1, Math.log2(most)) }, (_, power) => 2 ** power);
  return spread([...new Set(sizes)], MOST_SIZES);
}

function named({ name, parameter }: Row, n: number): string {
  return parameter ? name + Math.max(n, parameter.least) : name;
}

/** 1,234 → 1,200. A size that someone will type into a program should be a round one. */
function rounded(size: number): number {
  return Math.max(1, Math.round(Number(size.toPrecision(2))));
}

function middle(sizes: number[]): number {
  return sizes[Math.floor(sizes.length / 2)]!;
}
