// Turns the options of a run into what the bill and the providers need.
import type * as z from "zod";
import type { Tariff } from "../analysis/tariff.ts";
import { DEFAULTS } from "../core/defaults.ts";
import { UsageError } from "../core/errors.ts";
import type { Settings } from "../core/run/format.ts";
import type { Context } from "../core/ui.ts";
import type { ConnectOptions } from "../providers/connection.ts";
import { runsModel } from "../providers/services.ts";
import { nodeFetch } from "./fetch.ts";
import type { optionSchema } from "./option-schema.ts";
import { listedTariff } from "./price-list.ts";

/** The command line's flags, checked, by the API's names. Whatever is left out takes its default. */
export type CheckedOptions = z.output<typeof optionSchema>;

export type BillOptions = Pick<
  Partial<CheckedOptions>,
  "prices" | "minCached" | "cacheMinutes" | "conversations"
>;

export function tariffOf(options: BillOptions): Tariff | undefined {
  const { prices, minCached, cacheMinutes = DEFAULTS.cacheMinutes, conversations } = options;
  if (typeof prices === "string") {
    return { ...listedTariff(prices, { minCached, cacheMinutes }), conversations };
  }
  if (prices) {
    return { ...prices, minCached: minCached ?? DEFAULTS.minCached, cacheMinutes, conversations };
  }
  const [stray] = billFlagsOf(options);
  if (stray) throw new UsageError(`${stray} only changes the bill, so it needs --prices.`);
  return undefined;
}

/** The words of a command line that ask for the same bill. */
export function billFlagsOf(options: BillOptions): string[] {
  const { prices, minCached, cacheMinutes, conversations } = options;
  const given = {
    prices:
      typeof prices === "object"
        ? [prices.input, prices.cached, prices.output, prices.write ?? []].flat()
        : prices,
    "min-cached": minCached,
    "cache-minutes": cacheMinutes,
    conversations,
  };
  return Object.entries(given).flatMap(([flag, value]) =>
    value === undefined ? [] : [`--${flag}`, String(value)],
  );
}

export function checkTogether(options: CheckedOptions): void {
  const { provider, model, host, tokenizer } = options;
  tariffOf(options);
  if (tokenizer && (model || host || (provider && runsModel(provider)))) {
    throw new UsageError(
      "--tokenizer counts when no model runs, and a server counts for itself. Leave out --tokenizer, or else --provider, --model and --host.",
    );
  }
  if (runsModel(provider) || !(model || host)) return;
  throw new UsageError(
    "scripted uses no model and no server. Leave out --model and --host, or choose another provider.",
  );
}

export function connectOptionsOf(
  { provider, model, host, tokenizer, timeoutSeconds = DEFAULTS.timeoutSeconds }: CheckedOptions,
  { numCtx, temperature }: Settings,
  slots: number,
  { ui, signal }: Context,
): ConnectOptions {
  return {
    provider: tokenizer ? "scripted" : provider,
    model,
    host,
    timeoutSeconds,
    numCtx,
    temperature,
    slots,
    ui,
    signal,
    env: process.env,
    fetch: nodeFetch(process.env, timeoutSeconds, signal),
    startOllama: async (options) => (await import("./ollama-server.ts")).startServer(options),
  };
}
