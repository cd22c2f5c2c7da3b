import { everyMode } from "../analysis/comparison.ts";
import type { Selection } from "../analysis/comparison.ts";
import { UsageError } from "../errors.ts";
import { savedName } from "../modes/names.ts";
import { runsReport } from "../report/runs.ts";
import {
  listRuns,
  noteOtherText,
  openRun,
  referenceInstead,
  scenarioName,
} from "../store/folder.ts";
import { readRun } from "../store/read.ts";
import { listed } from "../words.ts";
import type { CliContext } from "./context.ts";
import type { compareFlags, Flags } from "./flags.ts";
import { openOutput } from "./output.ts";

export async function compare(
  flags: Flags<typeof compareFlags> & { runs?: string[] },
  context: CliContext,
): Promise<void> {
  const output = openOutput(flags, context);
  const folder = flags.results ?? context.resultsFolder;
  const found = (flags.runs ?? []).flatMap((name) => {
    const run = openRun(name, folder);
    return run ? everyMode(run) : newestOfEach(name, folder, context.ui.notice);
  });
  const wanted = flags.mode?.map(savedName);
  const missing = wanted?.find((name) => !found.some(({ mode }) => mode === name));
  if (missing) {
    const modes = [...new Set(found.map(({ mode }) => mode))];
    throw new UsageError(`These runs have no mode ${missing}. They have ${listed(modes)}.`);
  }
  const selections = found.filter(({ mode }) => wanted?.includes(mode) ?? true);
  const turns = output.format === "html" ? "whole" : "none";
  await output.print(await runsReport(selections, { turns, prices: flags.prices }));
}

/** Of the runs that share a mode and a setup, only the latest is wanted. */
function newestOfEach(name: string, folder: string, notify: (text: string) => void): Selection[] {
  const listings = listRuns(folder, notify).filter(
    (listing) => listing.kind === "experiment" && listing.name === scenarioName(name),
  );
  const chosen = new Map<string, Selection>();
  // A finished run is never hidden by a newer one that failed or was interrupted.
  const finishedFirst = listings.toSorted(
    (a, b) => Number(a.status !== "complete") - Number(b.status !== "complete"),
  );
  for (const { file, modes, server, settings, systemHash } of finishedFirst) {
    const keyOf = (mode: string): string =>
      JSON.stringify([mode, server.provider, server.model, systemHash, settings.replay]);
    if (modes.every((mode) => chosen.has(keyOf(mode)))) continue;
    try {
      const run = readRun(file);
      for (const { mode, turns } of run.plays) {
        if (turns.length > 0 && !chosen.has(keyOf(mode))) chosen.set(keyOf(mode), { run, mode });
      }
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      notify(`Skipped: ${error.message}`);
    }
  }
  if (chosen.size === 0) return everyMode(referenceInstead(name, folder, notify));
  for (const run of new Set([...chosen.values()].map(({ run }) => run)))
    noteOtherText(run, name, notify);
  return [...chosen.values()].sort((a, b) => a.run.startedAt.localeCompare(b.run.startedAt));
}
