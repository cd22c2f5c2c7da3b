// Turns a command's flags into the options that a run takes.
import { UsageError } from "../core/errors.ts";
import { optionSchema } from "../node/option-schema.ts";
import { checkTogether } from "../node/options.ts";
import type { BillOptions, CheckedOptions } from "../node/options.ts";
import { runBegun } from "../node/resume.ts";
import type { CliContext } from "./context.ts";
import { commaList, readSetting } from "./flag-values.ts";
import type { Flags, runFlags } from "./flags.ts";

export type RunFlags = Flags<typeof runFlags>;

/** Some of a run's flags, with one value of those that can be repeated. */
type OneSetup = Partial<Omit<RunFlags, "model" | "system">> & { model?: string; system?: string };

/** A flag that is not named here is an option just as it is. */
export function optionsOf(flags: OneSetup, { resultsFolder }: CliContext): CheckedOptions {
  const isNew = flags.resume === undefined;
  // A resumed run has its own provider and model, which only a flag can contradict.
  const defaults: NodeJS.ProcessEnv = isNew ? process.env : {};
  const options: CheckedOptions = {
    ...flags,
    modes: flags.mode?.length ? flags.mode : undefined,
    provider: flags.provider ?? (flags.tokenizer ? "scripted" : providerIn(defaults)),
    numCtx: flags["num-ctx"],
    maxReply: flags["max-reply"],
    timeoutSeconds: flags.timeout,
    defaultTemperature: flags["default-temperature"],
    vars: flags.var,
    resume: flags.resume === "" || flags.resume,
    ...billOptionsOf(flags),
    minFacts: flags["min-facts"],
    maxTokens: flags["max-tokens"],
    maxCost: flags["max-cost"],
    results: flags.results ?? resultsFolder,
  };
  // The environment's model is left out of the check, since it is set for runs on any provider.
  if (isNew) checkTogether(options);
  return { ...options, model: flags.model ?? (defaults.HISTORY_LAB_MODEL || undefined) };
}

export function billOptionsOf(flags: Omit<OneSetup, "format">): BillOptions {
  const { prices, "min-cached": minCached, "cache-minutes": cacheMinutes, conversations } = flags;
  return { prices, minCached, cacheMinutes, conversations };
}

function providerIn({ LLM_PROVIDER }: NodeJS.ProcessEnv): string | undefined {
  if (!LLM_PROVIDER) return undefined;
  return readSetting("LLM_PROVIDER", LLM_PROVIDER, optionSchema.shape.provider);
}

/** One set of options for each --model and --system. */
export function optionSetsOf(flags: Partial<RunFlags>, context: CliContext): CheckedOptions[] {
  const { model: models = [undefined], system: systems = [undefined] } = flags;
  return models.flatMap((model) =>
    systems.map((system) => optionsOf({ ...flags, model, system }, context)),
  );
}

export function runOptionsOf(flags: RunFlags, context: CliContext): CheckedOptions[] {
  const { scenario, resume } = flags;
  if (flags.mode?.length === 0) throw new UsageError("--mode needs a value.");
  const mode = [...commaList(flags.modes?.filter(Boolean) ?? []), ...(flags.mode ?? [])];
  const sets = optionSetsOf({ ...flags, mode }, context);
  if (resume && sets.length > 1) {
    throw new UsageError("--resume names one run. Give --model and --system at most once.");
  }
  // Of several runs that are resumed, some may have finished and some not begun.
  const chosen =
    resume === "" && sets.length > 1
      ? sets.map((set) => ({ ...set, resume: runBegun(scenario, set)?.file }))
      : sets;
  if (scenario || chosen.every((set) => set.resume)) return chosen;
  const { command } = context;
  throw new UsageError(
    `Name a scenario, as in: ${command("ravi")}\nFor the rest: ${command("--help")}`,
  );
}
