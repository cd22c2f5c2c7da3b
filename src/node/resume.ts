// A resumed run must be the same experiment, or its early and late turns could not be compared.
import { UsageError } from "../core/errors.ts";
import { tokenizerIn } from "../core/model.ts";
import type { Server } from "../core/model.ts";
import type { Listing, Run } from "../core/run/run.ts";
import { scriptOf } from "../core/scenario.ts";
import type { Overrides } from "../core/scenario.ts";
import { modeNames } from "../modes/names.ts";
import { isSameModelName } from "../providers/model-names.ts";
import { checkSameService } from "../providers/services.ts";
import { loadScenario } from "./load-scenario.ts";
import type { CheckedOptions } from "./options.ts";
import { runsNamedLike } from "./runs/find.ts";
import type { Namesakes } from "./runs/find.ts";
import { listRuns, noSuchRun, openRun } from "./runs/folder.ts";
import { readRun } from "./runs/read.ts";

/** Of several runs that are resumed at once, the one that these options began, if any did. */
export function runBegun(
  nameOrPath: string | undefined,
  options: CheckedOptions,
): Listing | undefined {
  const { same } = candidates(nameOrPath, options.results);
  return same.find((listing) => listing.kind === "experiment" && hasSetup(listing, options));
}

function candidates(nameOrPath: string | undefined, results: string): Namesakes {
  return nameOrPath ? runsNamedLike(nameOrPath, results) : { same: listRuns(results), others: [] };
}

/** The run named after --resume, or else the likeliest that is left to finish. */
export function runToResume(
  kind: Run["kind"],
  nameOrPath: string | undefined,
  options: CheckedOptions,
): Run {
  const { results, resume } = options;
  if (typeof resume === "string") {
    const run = openRun(resume, results);
    if (!run) throw noSuchRun(resume, results);
    if (run.kind === kind) return run;
    if (run.kind === "watch")
      throw new UsageError(`${run.file} is a watch, which cannot be resumed.`);
    const [is, use] =
      kind === "chat" ? ["not a chat", "--resume alone"] : ["a chat", "chat --resume"];
    throw new UsageError(`${run.file} is ${is}. Carry it on with ${use}.`);
  }
  // If no run matches, one that differs is taken, so that the user is told what has changed.
  const { same, others } = candidates(nameOrPath, results);
  const open = [...same, ...others].filter(
    (listing) => listing.kind === kind && (kind === "chat" || listing.status !== "complete"),
  );
  const found = open.find((listing) => hasSetup(listing, options)) ?? open[0];
  if (found) return readRun(found.file);
  throw new UsageError(
    `There is nothing to resume in ${results}. Leave out --resume to start afresh.`,
  );
}

export function checkUnchanged(
  run: Run,
  nameOrPath: string | undefined,
  options: CheckedOptions,
): void {
  const { scenario, overrides = {} } = run;
  const { system = scenario.system, facts = scenario.facts, vars } = overrides;
  const turns = overrides.turns ?? scenario.turns.length;
  checkSameFlags(run, options, { system, facts, vars, turns });
  if (run.kind === "chat") return;
  if (nameOrPath && scriptOf(loadScenario(nameOrPath, overrides)) !== scriptOf(scenario)) {
    refuseToResume(run, `the scenario ${nameOrPath} has changed since it was started`);
  }
}

/** A saved run or set. */
type Begun = Pick<Listing, "file" | "modes" | "server" | "settings"> & { kind: string };

export function checkSameFlags(run: Begun, options: CheckedOptions, played: Overrides): void {
  const { settings, server } = run;
  const modes = options.modes && [...new Set(modeNames(options.modes))];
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
    ["turns", options.turns, played.turns],
    ["system", options.system, played.system],
    ["facts", options.facts, played.facts],
    ["var", options.vars && JSON.stringify(options.vars), JSON.stringify(played.vars ?? {})],
  ];
  for (const [flag, now, then] of flags) {
    if (now !== undefined && now !== then)
      refuseToResume(run, `--${flag} has changed from ${then ?? "none"} to ${now}`);
  }
  checkSameService(server, { host: options.host, env: process.env });
}

function hasSetup({ server, overrides }: Listing, { model, system }: CheckedOptions): boolean {
  const isSameModel = isSameModelName(model ?? server.model, server.model);
  return isSameModel && (system === undefined || system === overrides?.system);
}

/** A saved run may have come from anyone, so it never chooses which folder is read. */
export function tokenizerToResume(run: Run, { tokenizer }: CheckedOptions): string | undefined {
  const saved = tokenizerIn(run.server);
  if (tokenizer || !saved || saved === "llama3" || saved === "o200k") return tokenizer ?? saved;
  throw new UsageError(`${run.file} was counted with ${saved}. Name it again with --tokenizer.`);
}

export function checkSameModel(run: Begun, server: Server): void {
  const { digest, model } = server;
  const [then, now] = [run.server, server].map((one) => tokenizerIn(one) ?? "none");
  if (then !== now) refuseToResume(run, `--tokenizer has changed from ${then} to ${now}`);
  if (digest !== run.server.digest)
    refuseToResume(run, `the model ${model} has changed since it was started`);
}

/** A prompt that overflowed would only overflow again. */
export function canResume({ status, plays }: Run): boolean {
  const stops = plays.flatMap(({ turns }) => turns.at(-1)?.error?.failure ?? []);
  return (
    status !== "complete" && (stops.length === 0 || stops.some((failure) => failure !== "overflow"))
  );
}

export function refuseToResume(run: Begun, reason: string): never {
  throw new UsageError(
    `Cannot resume ${run.file}: ${reason}. Undo that, or start a new run without --resume.`,
  );
}
