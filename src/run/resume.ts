// A resumed run must be the same experiment, or its early and late turns could not be compared.
import { UsageError } from "../errors.ts";
import { isModeFile, savedName } from "../modes/names.ts";
import { checkSameService } from "../providers/services.ts";
import { loadScenario } from "../scenario/load.ts";
import type { Scenario } from "../scenario/scenario.ts";
import type { Server } from "../store/format.ts";
import type { Run } from "../store/run.ts";
import { listed } from "../words.ts";
import type { RunOptions } from "./options.ts";

export function checkUnchanged(
  run: Run,
  nameOrPath: string | undefined,
  options: RunOptions,
): void {
  const { settings, server, overrides = {} } = run;
  const modes = options.modes && [...new Set(options.modes.map(savedName))];
  const isSameModel = isSameModelName(options.model ?? server.model, server.model);
  const flags: [string, unknown, unknown][] = [
    ["provider", options.provider, server.provider],
    ["model", isSameModel ? undefined : options.model, server.model],
    ["mode", run.kind === "chat" ? undefined : modes?.join(), run.modes.join()],
    ["num-ctx", options.numCtx, settings.numCtx],
    ["max-reply", options.maxReply, settings.maxReply],
    ["replay", options.replay, settings.replay],
    ["repeat", options.repeat, settings.repeat],
    ["default-temperature", options.defaultTemperature, settings.temperature === null],
    ["turns", options.turns, run.scenario.turns.length],
    ["system", options.system, overrides.system ?? run.scenario.system],
    ["facts", options.facts, overrides.facts ?? run.scenario.facts],
    ["var", options.vars && JSON.stringify(options.vars), JSON.stringify(overrides.vars ?? {})],
  ];
  for (const [flag, now, then] of flags) {
    if (now !== undefined && now !== then)
      refuse(run, `--${flag} has changed from ${then} to ${now}`);
  }
  checkSameService(server, { host: options.host, env: process.env });
  if (run.kind === "chat") return;

  const script = ({ system, facts, turns, maxReply }: Scenario): string =>
    JSON.stringify([system, facts, turns, maxReply]);
  if (nameOrPath && script(loadScenario(nameOrPath, overrides)) !== script(run.scenario)) {
    refuse(run, `the scenario ${nameOrPath} has changed since it was started`);
  }
  // A saved run may have come from anyone, so it never chooses which code is loaded.
  const files = run.modes.filter(isModeFile);
  if (files.length > 0 && !modes) {
    throw new UsageError(
      `${run.file} ran code from ${listed(files)}. To run that again, name every mode: --mode ${run.modes.join()}`,
    );
  }
}

export function isSameModelName(a: string, b: string): boolean {
  const plain = (name: string): string => name.toLowerCase().replace(/:latest$/, "");
  return plain(a) === plain(b);
}

export function checkSameModel(run: Run, { digest, model }: Server): void {
  if (digest !== run.server.digest)
    refuse(run, `the model ${model} has changed since it was started`);
}

/** A prompt that overflowed would only overflow again. */
export function canResume({ status, plays }: Run): boolean {
  const stops = plays.flatMap(({ turns }) => turns.at(-1)?.error?.failure ?? []);
  return (
    status !== "complete" && (stops.length === 0 || stops.some((failure) => failure !== "overflow"))
  );
}

function refuse(run: Run, reason: string): never {
  throw new UsageError(
    `Cannot resume ${run.file}: ${reason}. Undo that, or start a new run without --resume.`,
  );
}
