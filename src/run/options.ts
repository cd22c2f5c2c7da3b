import type { ConnectOptions } from "../providers/model.ts";
import { nodeFetch } from "../providers/node-fetch.ts";
import type { Overrides } from "../scenario/parse.ts";
import type { Provider, Settings } from "../store/format.ts";

export const DEFAULTS = {
  numCtx: 4096,
  maxReply: 256,
  timeoutSeconds: 120,
  results: "results",
} as const;

/** The command line's flags, by the same names. Whatever is left out takes its default. */
export interface RunOptions extends Overrides {
  modes?: string[];
  provider?: Provider;
  model?: string;
  host?: string;
  numCtx?: number;
  maxReply?: number;
  timeoutSeconds?: number;
  defaultTemperature?: boolean;
  replay?: boolean;
  repeat?: number;
  concurrency?: number;
  /** The folder that runs are saved in. */
  results?: string;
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
