// What a program, or a mode file, can import from "history-lab".
import { analyseRun } from "./analysis/result.ts";
import type { Result } from "./analysis/result.ts";
import type { RunOptions } from "./run/options.ts";
import { startRun } from "./run/start.ts";
import type { Scenario } from "./scenario/scenario.ts";
import type { Server, Settings, Status } from "./store/format.ts";
import { readRun as readRunFile } from "./store/read.ts";
import type { Run } from "./store/run.ts";

export { ModelError, UsageError } from "./errors.ts";
export type { Result, TurnResult } from "./analysis/result.ts";
export type { Message, Role } from "./message.ts";
export type { Conversation, Helpers, Mode } from "./modes/mode.ts";
export type { RunOptions, Scenario };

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

export interface Listeners {
  /** Receives what the command would print on stderr. */
  onNotice?(text: string): void;
  signal?: AbortSignal;
}

/** Plays a bundled scenario or a file, and saves the run, as the command does. */
export async function runScenario(
  nameOrPath: string,
  options: RunOptions & Listeners = {},
): Promise<SavedRun> {
  const { onNotice = (): void => {}, signal = new AbortController().signal } = options;
  const { run } = await startRun(nameOrPath, options, {
    ui: { notice: onNotice, progress: () => {} },
    signal,
  });
  return describe(run);
}

export function readRun(file: string): SavedRun {
  return describe(readRunFile(file));
}

function describe(run: Run): SavedRun {
  const { formatVersion, file, status, scenario, server, settings } = run;
  return { formatVersion, file, status, scenario, server, settings, runs: analyseRun(run) };
}
