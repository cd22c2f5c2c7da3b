// The sentences of a set's report: its answer, what went wrong, and how to read its figures.
import { FEWEST_FOR_INTERVAL, FEWEST_TO_TRUST } from "../../analysis/set/saving.ts";
import type { ModeTotals, PlayedSet, SetTotals } from "../../analysis/set/tally.ts";
import { count, figure } from "../../core/words.ts";
import { BEST_CASE, money } from "../choice.ts";
import { sourceInBrief, toolsNote, uncountedNote } from "../source.ts";
import { estimateFor, tariffNotes } from "../tariff-notes.ts";
import { inPercent } from "./columns.ts";

export function titleOf(set: PlayedSet, isBrief: boolean): string {
  const { name, sampledFrom, totals } = set;
  const size = sampledFrom
    ? `${figure(totals.conversations)} of ${count(sampledFrom, "conversation")}`
    : count(totals.conversations, "conversation");
  return `${name}: ${size}${isBrief ? ` · ${sourceInBrief(set)}` : ""}`;
}

/** Dropping the facts is an easy way to save tokens, so only modes that send the most are ranked. */
export function answerOf({ totals: { modes }, tariff }: PlayedSet): string {
  const known = modes.filter(({ totalPromptTokens }) => totalPromptTokens !== null);
  const mostFacts = Math.max(...known.map(({ factsSent }) => factsSent));
  const rivals = known.filter(({ factsSent }) => factsSent === mostFacts);
  const leanest = leastOf(rivals, ({ totalPromptTokens }) => totalPromptTokens);
  if (!leanest) return "No mode has a total.";
  if (known.length === 1) return `${leanest.mode} sends ${whatItSends(leanest)}.`;

  const { mode, asks } = leanest;
  const others = known.filter((other) => !rivals.includes(other));
  const runnerUp = rivals.length === 1 && leastOf(others, ({ factsSent }) => -factsSent);
  if (runnerUp) {
    return `Only ${mode} sends ${figure(mostFacts)} of ${count(asks, "fact")}. Next, ${runnerUp.mode} sends ${whatItSends(runnerUp)}.`;
  }
  const sentence = `${mode} is the leanest${others.length > 0 ? " with the most facts" : ""}: ${whatItSends(leanest)}.`;
  // A window that slides breaks the cache, so the fewest tokens need not be the least money.
  const cheapest = leastOf(rivals, ({ cost }) => cost?.withCache ?? null);
  if (!cheapest) return sentence;
  const price = cheapest.cost!.withCache!;
  const least = others.length > 0 ? "the least for those facts" : "the least";
  return `${sentence} With a cache, ${cheapest.mode} costs ${least}: ${tariff?.listing ? "$" : ""}${money(price, price)}.`;
}

function whatItSends({ saving, totalPromptTokens, asks, factsSent }: ModeTotals): string {
  const tokens = saving
    ? `${inPercent(Math.abs(saving.share))} ${saving.share < 0 ? "more" : "fewer"} tokens than all`
    : count(totalPromptTokens!, "token");
  return asks > 0 ? `${figure(factsSent)} of ${count(asks, "fact")}, in ${tokens}` : tokens;
}

/** A tie goes to `all`, since another mode would gain nothing. */
function leastOf(
  modes: ModeTotals[],
  figureOf: (mode: ModeTotals) => number | null,
): ModeTotals | undefined {
  const known = modes.filter((mode) => figureOf(mode) !== null);
  return known.sort(
    (a, b) => figureOf(a)! - figureOf(b)! || Number(b.mode === "all") - Number(a.mode === "all"),
  )[0];
}

/** What makes a figure unknown or wrong. It is never left to --details. */
export function problemsOfSet({ status, totals }: Pick<PlayedSet, "status" | "totals">): string[] {
  const problems = totals.modes.flatMap(({ mode, failed, failedFormula }) => {
    const [first] = failed;
    const overflowed = failed.every(({ failure }) => failure === "overflow");
    const what = overflowed ? "overflowed --num-ctx" : "failed";
    return [
      first &&
        `${mode} ${what} in ${count(failed.length, "conversation")}, first at ${first.where}, turn ${first.turn}.`,
      failedFormula[0] &&
        `${mode} failed the formula check in ${count(failedFormula.length, "conversation")}, first at ${failedFormula[0]}.`,
    ];
  });
  const unfinished = "This set was not played to its end, so these are the figures of a part.";
  return [status === "unfinished" && unfinished, ...problems].filter(
    (problem) => typeof problem === "string",
  );
}

/** What the figures leave out. Of the skipped conversations, it names the first. */
export function leftOutOf({ skipped, uncounted }: SetTotals): string[] {
  const [first] = skipped;
  const which = skipped.length > 1 ? ` ${count(skipped.length, "conversation")}, first` : "";
  return [
    ...(first ? [`Skipped${which} ${first.where}: ${first.why}.`] : []),
    ...uncountedNote(uncounted),
  ];
}

/** Why the counts may differ from a service's own. */
export function estimatesOf({ totals, server, tariff }: PlayedSet): string[] {
  const { standIns, usesTools, modes } = totals;
  const listing = modes[0]!.cost ? tariff?.listing : undefined;
  const standIn = `A stand-in took the place of ${count(standIns, "missing reply line")}.`;
  return [...toolsNote(server, usesTools, listing), ...(standIns > 0 ? [standIn] : [])];
}

export function howToRead(set: PlayedSet, showsSpread = true): string[] {
  const { totals, server, settings } = set;
  const isLive = server.writesReplies && !settings.replay && totals.modes.length > 1;
  return [
    ...(showsSpread ? ["Mean and p95 are of a conversation's total."] : []),
    ...aboutSavings(totals),
    ...estimatesOf(set),
    ...(isLive ? ["Each mode got its own replies. --replay compares them on the same ones."] : []),
  ];
}

function aboutSavings({ modes, conversations }: SetTotals): string[] {
  if (!modes.some(({ mode }) => mode === "all")) return ["Add the mode all to see savings."];
  if (!modes.some(({ saving }) => saving)) return [];
  if (conversations < FEWEST_FOR_INTERVAL)
    return [`An interval takes ${FEWEST_FOR_INTERVAL} conversations.`];
  const doubt =
    conversations < FEWEST_TO_TRUST ? ", and with so few it tends to be too narrow" : "";
  return [`The interval is over conversations${doubt}.`];
}

export function billNotesOf({ totals, tariff, server }: PlayedSet): string[] {
  const { modes, conversations, hasTimes, longestPromptTokens } = totals;
  if (!tariff || !modes[0]!.cost) return [];
  const notes = tariffNotes(tariff, {
    played: count(conversations, "conversation"),
    servers: [server],
    longestPromptTokens,
    longestRepeatTokens: Math.max(...modes.map((mode) => mode.longestRepeatTokens ?? NaN)),
    hasTimes,
  });
  const hasReplies = modes.some(({ cost }) => cost?.includesReplies);
  return hasReplies ? notes : [...notes, "Only the prompts are priced."];
}

/** The prices in a line or two. */
export function billInBrief({ totals, tariff, server }: PlayedSet): string[] {
  if (!tariff || !totals.modes[0]!.cost) return [];
  const { input, cached, output, write, listing, conversations = totals.conversations } = tariff;
  // Numbers are given back as they were typed. Those of a named model are new to the reader.
  const prices = listing
    ? `$${input} in, $${cached} cached, $${output} out${write === undefined ? "" : `, $${write} write`}`
    : [input, cached, output, write ?? []].flat().join(",");
  const from = listing ? ` (${listing.model}, from ${listing.source})` : "";
  return [
    `Costs are for ${count(conversations, "conversation")}, at ${prices} a million tokens${from}.`,
    ...(totals.hasTimes ? [] : [BEST_CASE]),
    ...(listing ? [...listing.caveats, ...estimateFor(listing, [server])] : []),
  ];
}
