// `sweep`: tries the modes that need no model, and recommends one.
import { EVERY_FACT } from "../analysis/frontier.ts";
import { settingsOf } from "../core/defaults.ts";
import { sweep as tryModes } from "../engine/sweep.ts";
import { openSource } from "../node/logs/source.ts";
import { connectFor } from "../node/open.ts";
import { tariffOf } from "../node/options.ts";
import { takeSample } from "../node/sets/sample.ts";
import { sweepReport } from "../report/sweep.ts";
import type { CliContext } from "./context.ts";
import type { Flags, sweepFlags } from "./flags.ts";
import { openOutput } from "./output.ts";
import { optionsOf } from "./run-options.ts";

export async function sweep(flags: Flags<typeof sweepFlags>, context: CliContext): Promise<void> {
  const output = openOutput(flags, context);
  // Whatever model the environment names, a sweep only counts.
  const options = { ...optionsOf({ ...flags, provider: "scripted" }, context), model: undefined };
  const { system, facts, vars, turns, minFacts = EVERY_FACT } = options;
  const tariff = tariffOf(options);
  const source = openSource(flags.scenario, { system, facts, vars, turns });
  const sample = options.sample
    ? await takeSample(source.read, options.sample, context)
    : undefined;
  const settings = settingsOf({});
  await using model = await connectFor({ options, settings, source }, 1, context);

  const { ui, signal } = context;
  const { read } = sample ?? source;
  const swept = await tryModes({ read, model, settings, tariff, minFacts, ui, signal });
  const about = { name: source.name, server: model.server, settings, tariff };
  await output.print(sweepReport(swept, { ...about, sampledFrom: sample?.from }, output));
}
