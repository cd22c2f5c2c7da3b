// A service's terms: what it charges for tokens, and when its cache applies.

/** For a million tokens: in dollars from the price list, or else in the user's own currency. */
export interface Prices {
  input: number;
  cached: number;
  output: number;
  /** For input that is written to the cache. Without it, that is billed as any other input. */
  write?: number;
}

export interface Tariff extends Prices {
  /** From the shortest up. All of a request is billed at the last tier that its prompt is over. */
  tiers?: (Prices & { overTokens: number })[];
  /** The fewest tokens that the service caches. */
  minCached: number;
  /** How long the cache keeps what is not used. It matters only where requests have times. */
  cacheMinutes: number;
  /** Set to scale the bill to this many conversations. */
  conversations?: number;
  /** Set when the prices were looked up by a model's name. */
  listing?: PriceListing;
  /** Set to leave all output out of the bill. */
  promptsOnly?: boolean;
}

export interface PriceListing {
  /** The name that was asked for, and the one that the list has it under. */
  asked: string;
  model: string;
  seller: string;
  /** The price list, with its version and date. */
  source: string;
  /** The model's tokenizer, if it is one that --tokenizer names. */
  tokenizer?: string;
  /** What the reader has to know about these prices, in whole sentences. */
  caveats: string[];
}

export function pricesFor(promptTokens: number, tariff: Tariff): Prices {
  return tariff.tiers?.findLast(({ overTokens }) => promptTokens > overTokens) ?? tariff;
}
