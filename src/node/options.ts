import type { Tariff } from "../analysis/cost.ts";
import { UsageError } from "../core/errors.ts";
import type { ConnectOptions } from "../providers/connection.ts";
import { nodeFetch } from "./fetch.ts";
import type { Settings } from "../core/run/format.ts";
import type { RunOptions } from "./option-schema.ts";

export const DEFAULTS = {
  numCtx: 4096,
  maxReply: 256,
  timeoutSeconds: 120,
  results: "results",
  /** OpenAI caches no shorter start of a prompt, and most other services need at least as much. */
  minCached: 1024,
} as const;

export type { RunOptions };

export function tariffOf({ prices, minCached }: RunOptions): Tariff | undefined {
  if (prices) return { ...prices, minCached: minCached ?? DEFAULTS.minCached };
  if (minCached === undefined) return undefined;
  throw new UsageError("--min-cached only changes the bill, so it needs --prices.");
}

export function settingsOf(options: RunOptions, scenarioMaxReply?: number): Settings {
  return {
    numCtx: options.numCtx ?? DEFAULTS.numCtx,
    maxReply: options.maxReply ?? scenarioMaxReply ?? DEFAULTS.maxReply,
    temperature: options.defaultTemperature ? null : 0,
    replay: options.replay ?? false,
    repeat: options.repeat ?? 1,
  };
}

export function connectOptionsOf(
  { provider, model, host, timeoutSeconds = DEFAULTS.timeoutSeconds }: RunOptions,
  { numCtx, temperature }: Settings,
  slots: number,
  signal: AbortSignal,
): ConnectOptions {
  return {
    provider,
    model,
    host,
    timeoutSeconds,
    numCtx,
    temperature,
    slots,
    signal,
    env: process.env,
    fetch: nodeFetch(process.env, timeoutSeconds, signal),
  };
}
