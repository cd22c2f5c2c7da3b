// `compare`: puts the modes of several saved runs side by side.
import { everyMode } from "../analysis/comparison.ts";
import type { Selection } from "../analysis/comparison.ts";
import { ifReadable, UsageError } from "../core/errors.ts";
import type { Listing } from "../core/run/run.ts";
import type { Notify } from "../core/ui.ts";
import { listed } from "../core/words.ts";
import { savedName } from "../modes/names.ts";
import { longestFirst, referenceInstead, runsOf } from "../node/runs/find.ts";
import { openRun } from "../node/runs/folder.ts";
import { readRun } from "../node/runs/read.ts";
import type { CliContext } from "./context.ts";
import type { compareFlags, Flags } from "./flags.ts";
import { openOutput } from "./output.ts";
import { reportRuns } from "./report-runs.ts";

export async function compare(
  flags: Flags<typeof compareFlags>,
  context: CliContext,
): Promise<void> {
  const output = openOutput(flags, context);
  const folder = flags.results ?? context.resultsFolder;
  const found = flags.runs.flatMap((name) => {
    const run = openRun(name, folder);
    return run ? everyMode(run) : newestOfEach(name, folder, context.ui.notice);
  });
  const wanted = flags.mode?.map(savedName);
  const missing = wanted?.filter((name) => !found.some(({ mode }) => mode === name)) ?? [];
  // A mode that no run played is predicted beside each watched program.
  const programs = found.filter(({ run }) => run.kind === "watch");
  if (missing.length > 0 && programs.length === 0) {
    const modes = [...new Set(found.map(({ mode }) => mode))];
    throw new UsageError(`These runs have no mode ${missing[0]}. They have ${listed(modes)}.`);
  }
  const selections = found.flatMap(({ run, mode }) => {
    if (run.kind === "watch") return everyMode(run, missing);
    return (wanted?.includes(mode) ?? true) ? { run, mode } : [];
  });
  const again = ["compare", ...flags.runs, ...(wanted ? ["--mode", wanted.join()] : [])];
  const report = await reportRuns(selections, { again, csvRows: "modes" }, flags, output, context);
  await output.print(report);
}

/** Of the runs that share a mode and a setup, only the latest is wanted. */
function newestOfEach(name: string, folder: string, notify: Notify): Selection[] {
  const listings = runsOf(name, folder, notify).filter(({ kind }) => kind !== "chat");
  const chosen = new Map<string, Selection>();
  // A run is never hidden by a newer one that failed, was interrupted or played fewer turns.
  const isCutShort = ({ kind, status }: Listing): boolean =>
    kind !== "watch" && status !== "complete";
  const fullestFirst = listings.toSorted(
    (a, b) => Number(isCutShort(a)) - Number(isCutShort(b)) || longestFirst(a, b),
  );
  for (const { kind, file, modes, server, settings, systemHash, overrides } of fullestFirst) {
    const setup = [server.provider, server.model, settings.replay, systemHash];
    const keyOf = (mode: string): string =>
      kind === "watch" ? mode : JSON.stringify([mode, ...setup, overrides?.facts, overrides?.vars]);
    if (modes.every((mode) => chosen.has(keyOf(mode)))) continue;
    const run = ifReadable(() => readRun(file), notify);
    if (!run) continue;
    for (const { mode, turns } of run.plays) {
      if (turns.length > 0 && !chosen.has(keyOf(mode))) chosen.set(keyOf(mode), { run, mode });
    }
  }
  if (chosen.size === 0) return everyMode(referenceInstead(name, folder, notify));
  return [...chosen.values()].sort((a, b) => a.run.startedAt.localeCompare(b.run.startedAt));
}
