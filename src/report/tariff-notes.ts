// The sentences that go with a bill, for a run or a set: the prices, their source, and the cache.
import type { PriceListing, Prices, Tariff } from "../analysis/tariff.ts";
import { tokenizerIn } from "../core/model.ts";
import type { Server } from "../core/model.ts";
import { count, figure, listed } from "../core/words.ts";
import { tokenizerName } from "./source.ts";

export interface Billed {
  /** Opens a sentence, as in "One conversation". */
  played: string;
  /** Whatever counted the tokens. */
  servers: Server[];
  /** Over all the modes. NaN is unknown. */
  longestPromptTokens: number;
  longestRepeatTokens: number;
  /** Whether the requests say when they were sent. */
  hasTimes: boolean;
}

export function tariffNotes(tariff: Tariff, billed: Billed): string[] {
  const { conversations, listing, tiers = [] } = tariff;
  const scaled = conversations ? `, scaled to ${count(conversations, "conversation")}` : "";
  const currency = listing ? "$" : "";
  const reached = tiers.filter(({ overTokens }) => !(billed.longestPromptTokens <= overTokens));
  return [
    `${billed.played}${scaled}, at ${pricesInWords(tariff, currency)} a million tokens.`,
    ...reached.map(
      (tier) =>
        `A request whose prompt is over ${figure(tier.overTokens)} tokens pays ${pricesInWords(tier, currency)}.`,
    ),
    ...(listing ? aboutListing(listing, billed.servers) : []),
    whatTheCacheDoes(tariff, billed),
  ];
}

function pricesInWords({ input, cached, output, write }: Prices, currency: string): string {
  return listed(
    Object.entries({ input, cached, output, "cache write": write })
      .filter(([, price]) => price !== undefined)
      .map(([name, price]) => `${currency}${price} (${name})`),
  );
}

function aboutListing(listing: PriceListing, servers: Server[]): string[] {
  const { asked, model, seller, source, caveats } = listing;
  const isAlias = !asked.toLowerCase().endsWith(model.toLowerCase());
  return [
    `These are ${seller}'s prices for ${model}${isAlias ? `, under which ${asked} is listed` : ""}, from ${source}.`,
    ...caveats,
    ...estimateFor(listing, servers),
  ];
}

/** Says so if the counts were not made as the priced model would make them. */
export function estimateFor(listing: PriceListing, servers: Server[]): string[] {
  const others = servers
    .filter((server) => !countsAs(listing, server))
    .map((server) => (server.writesReplies ? server.model : tokenizerName(server)));
  const better = listing.tokenizer ? `; --tokenizer ${listing.tokenizer} counts as it does` : "";
  if (others.length === 0) return [];
  return [
    `The counts are an estimate for ${listing.model}, since ${listed([...new Set(others)])} made them${better}.`,
  ];
}

function countsAs({ asked, model, tokenizer }: PriceListing, server: Server): boolean {
  const names = [asked, model].map((name) => name.toLowerCase());
  if (server.writesReplies) return names.includes(server.model.toLowerCase());
  return tokenizerIn(server) === tokenizer;
}

function whatTheCacheDoes({ minCached, cacheMinutes }: Tariff, billed: Billed): string {
  const least = `${figure(minCached)} tokens (--min-cached)`;
  const within = billed.hasTimes
    ? `within ${count(cacheMinutes, "minute")} (--cache-minutes)`
    : "before";
  if (billed.longestRepeatTokens < minCached) {
    return (
      `No cache would apply: services cache the repeated start of a prompt only from ${least}, ` +
      `and the longest such start ${billed.hasTimes ? within : "here"} has ${figure(billed.longestRepeatTokens)}.`
    );
  }
  const lasting = billed.hasTimes ? "" : " These requests have no times, so it never expires.";
  return `A cache holds the start of a prompt that was sent ${within}, if it has at least ${least}.${lasting}`;
}
