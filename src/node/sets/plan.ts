// Settles what a set will play, and refuses what is wrong with it before a server is looked for.
import type { Tariff } from "../../analysis/tariff.ts";
import { settingsOf } from "../../core/defaults.ts";
import { UsageError } from "../../core/errors.ts";
import type { Settings } from "../../core/run/format.ts";
import type { Scenario } from "../../core/scenario.ts";
import type { NamedMode } from "../../modes/mode.ts";
import { openSource } from "../logs/source.ts";
import type { ConversationSource } from "../logs/source.ts";
import { tariffOf } from "../options.ts";
import type { CheckedOptions } from "../options.ts";
import { loadModes, savedModes } from "../plan.ts";
import { checkSameFlags, refuseToResume } from "../resume.ts";
import { checkFolder } from "../runs/journal.ts";
import type { SetListing } from "./file.ts";
import { setToResume, sourceHashOf } from "./find.ts";

export interface SetPlan {
  source: ConversationSource;
  sourceHash: string;
  options: CheckedOptions;
  modes: NamedMode[];
  settings: Settings;
  tariff?: Tariff;
  /** The set that it carries on. */
  saved?: SetListing;
}

const USUAL_MODES = ["all", "pairs3", "all+mask2"];

export async function planSet(nameOrPath: string, given: CheckedOptions): Promise<SetPlan> {
  if ((given.repeat ?? 1) > 1) {
    throw new UsageError("A set plays each conversation once. Leave out --repeat.");
  }
  const saved = given.resume ? setToResume(nameOrPath, given) : undefined;
  const options = saved ? resumedOptions(saved, given) : withNoModelUnasked(given);
  const { system, facts, vars, turns } = options;
  const source = openSource(nameOrPath, { system, facts, vars, turns });
  // Resuming writes the set's figures afresh, so another log would replace them.
  if (saved && saved.name !== source.name) {
    refuseToResume(saved, `the log has changed from ${saved.name} to ${source.name}`);
  }
  const modes = await loadModes(options.modes ?? USUAL_MODES, await firstOf(source), false);
  const settings = saved?.settings ?? settingsOf(options);
  checkFolder(options.results);
  return {
    source,
    sourceHash: sourceHashOf(nameOrPath),
    options,
    modes,
    settings,
    tariff: tariffOf(options) ?? saved?.tariff,
    saved,
  };
}

/** No model is used unless one is named, since a set holds other people's words and may be large. */
function withNoModelUnasked(options: CheckedOptions): CheckedOptions {
  const { provider, host, model } = options;
  return provider || host || model ? options : { ...options, provider: "scripted" };
}

function resumedOptions(saved: SetListing, given: CheckedOptions): CheckedOptions {
  const { server, overrides = {}, sample } = saved;
  checkSameFlags(saved, given, overrides);
  if (given.sample !== undefined && given.sample !== sample) {
    refuseToResume(saved, `--sample has changed from ${sample ?? "all"} to ${given.sample}`);
  }
  const modes = given.modes ?? savedModes(saved.file, saved.modes);
  return { ...given, ...overrides, modes, sample, provider: server.provider, model: server.model };
}

async function firstOf(source: ConversationSource): Promise<Scenario> {
  for await (const found of source.read()) if (!("why" in found)) return found.scenario;
  throw new UsageError(`${source.name} holds no conversation.`);
}
