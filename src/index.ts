// What a program, or a mode file, can import from "history-lab".
import { inspect } from "node:util";
import type * as z from "zod";
import { everyMode } from "./analysis/comparison.ts";
import { missesOfRuns, missesOfSet } from "./analysis/gate.ts";
import type { Miss } from "./analysis/gate.ts";
import type { Tariff } from "./analysis/tariff.ts";
import { analyseRun } from "./analysis/result.ts";
import type { Result } from "./analysis/result.ts";
import { openOutput } from "./cli/output.ts";
import type { Output } from "./cli/output.ts";
import { UsageError } from "./core/errors.ts";
import type { Server } from "./core/model.ts";
import type { Settings, Status } from "./core/run/format.ts";
import type { Run } from "./core/run/run.ts";
import type { Scenario } from "./core/scenario.ts";
import type { Context } from "./core/ui.ts";
import { didYouMean, excerpt } from "./core/words.ts";
import { optionSchema } from "./node/option-schema.ts";
import { checkTogether, tariffOf } from "./node/options.ts";
import type { BillOptions, CheckedOptions } from "./node/options.ts";
import { planRun } from "./node/plan.ts";
import { playRun } from "./node/play-run.ts";
import { readRun as readRunFile } from "./node/runs/read.ts";
import { compareRuns } from "./engine/compare.ts";
import { recordedFor } from "./node/runs/recorded.ts";
import { readSet as readSetFile } from "./node/sets/file.ts";
import { planSet } from "./node/sets/plan.ts";
import { playAndSaveSet } from "./node/sets/play.ts";
import { runsReport } from "./report/runs.ts";
import { savedSetOf, setReport } from "./report/set/report.ts";
import type { SavedSet } from "./report/set/report.ts";

export { ModelError, UsageError } from "./core/errors.ts";
export type { Result, TurnResult } from "./analysis/result.ts";
export type { Exchange, Message, Role } from "./core/message.ts";
export type { Conversation, Helpers, Mode } from "./modes/mode.ts";
export type { ModeTotals } from "./analysis/set/tally.ts";
export type { Miss, SavedSet, Scenario };

export type RunOptions = z.input<typeof optionSchema>;

export interface SavedRun {
  formatVersion: number;
  file: string;
  status: Status;
  scenario: Scenario;
  server: Server;
  settings: Settings;
  /** One for each mode and repeat. */
  runs: Result[];
}

export interface Gate {
  /** Each limit that a mode missed, of `minFacts`, `maxTokens` and `maxCost`. */
  missed: Miss[];
}

export interface Listeners {
  /** Receives what the command would print on stderr. */
  onNotice?(text: string): void;
  signal?: AbortSignal;
}

/** Plays a bundled scenario or a file, and saves the run, as the command does. */
export async function runScenario(
  nameOrPath: string,
  options: RunOptions & Listeners = {},
): Promise<SavedRun & Gate> {
  const { checked, context, output } = prepare(nameOrPath, options);
  const tariff = tariffOf(checked);
  const { run } = await playRun(await planRun("experiment", nameOrPath, checked), context);
  if (output) {
    const { isBrief } = output;
    const comparison = await compareRuns(everyMode(run), tariff);
    await output.print(runsReport(comparison, { isBrief, recorded: recordedFor(run) }));
  }
  return { ...savedRunOf(run, tariff), missed: missesOfRuns(everyMode(run), checked, tariff) };
}

export function readRun(file: string, options: Pick<RunOptions, keyof BillOptions> = {}): SavedRun {
  return savedRunOf(readRunFile(file), tariffOf(check(options)));
}

/** Plays a file or a folder of conversations, and saves its figures, as the command does. */
export async function runSet(
  path: string,
  options: RunOptions & Listeners = {},
): Promise<SavedSet & Gate> {
  const { checked, context, output } = prepare(path, options);
  const set = await playAndSaveSet(await planSet(path, checked), context);
  await output?.print(setReport(set, output, checked.minFacts));
  return { ...savedSetOf(set), missed: missesOfSet(set.totals, checked) };
}

export function readSet(file: string): SavedSet {
  return savedSetOf(readSetFile(file));
}

function prepare(
  nameOrPath: string,
  options: RunOptions & Listeners,
): { checked: CheckedOptions; context: Context; output: Output | undefined } {
  const { onNotice = (): void => {}, signal = new AbortController().signal, ...rest } = options;
  if (typeof nameOrPath !== "string" || !nameOrPath)
    throw new UsageError("Name a scenario, or give its path.");
  const checked = check(rest);
  const context = { ui: { notice: onNotice, progress() {}, endProgress() {} }, signal };
  const output = checked.out
    ? openOutput({ ...checked, scenario: nameOrPath }, context)
    : undefined;
  return { checked, context, output };
}

function check(options: RunOptions): CheckedOptions {
  const { data, error } = optionSchema.safeParse(options);
  if (data) {
    checkTogether(data);
    return data;
  }
  const issue = error.issues[0]!;
  if (issue.code === "unrecognized_keys") {
    const guess = didYouMean(issue.keys[0]!, Object.keys(optionSchema.shape));
    throw new UsageError(`"${issue.keys[0]}" is not an option.${guess}`);
  }
  const name = issue.path[0] as keyof RunOptions;
  throw new UsageError(`${name} ${issue.message}, not ${excerpt(inspect(options[name]), 60)}.`);
}

function savedRunOf(run: Run, tariff: Tariff | undefined): SavedRun {
  const { formatVersion, file, status, scenario, server, settings } = run;
  return { formatVersion, file, status, scenario, server, settings, runs: analyseRun(run, tariff) };
}
