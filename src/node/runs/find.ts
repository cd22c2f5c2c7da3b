// Finds the saved runs that a name stands for. A run belongs to its scenario's content, because
// two files can share a name, and one file can be edited.
import { basename, parse } from "node:path";
import { ifReadable, UsageError } from "../../core/errors.ts";
import type { Listing, Run } from "../../core/run/run.ts";
import { scriptOf } from "../../core/scenario.ts";
import type { Scenario } from "../../core/scenario.ts";
import type { Notify } from "../../core/ui.ts";
import { SCENARIO_ENDING } from "../load-file.ts";
import { loadScenario } from "../load-scenario.ts";
import { isFile } from "../text-file.ts";
import { listRuns, noSuchRun, openRun, runId } from "./folder.ts";
import { readRun, readScenarioOf } from "./read.ts";

/** A run by any of its names, or the newest of a scenario, or with no name the newest of all. */
export function findRun(name: string | undefined, folder: string, notify: Notify): Run {
  const named = name === undefined ? undefined : openRun(name, folder);
  if (named) return named;
  const listings = name === undefined ? listRuns(folder, notify) : runsOf(name, folder, notify);
  const [newest] = listings;
  if (!newest) return referenceInstead(name, folder, notify);
  const longest = name === undefined ? newest : listings.toSorted(longestFirst)[0]!;
  if (longest !== newest) {
    notify(`This is the newest of the longest runs. A later one used --turns: ${runId(newest)}`);
  }
  return readRun(longest.file);
}

/** A run that was cut short with --turns never hides a longer one. */
export function longestFirst(a: Listing, b: Listing): number {
  const turnsOf = ({ overrides }: Listing): number => overrides?.turns ?? Number.MAX_SAFE_INTEGER;
  return turnsOf(b) - turnsOf(a);
}

/** The runs of a scenario, newest first. */
export function runsOf(nameOrPath: string, folder: string, notify: Notify): Listing[] {
  const { same, others } = runsNamedLike(nameOrPath, folder, notify);
  const [newest] = others;
  if (same.length > 0 || !newest) return same;
  if (isFile(nameOrPath)) {
    throw new UsageError(
      `No saved run is of ${nameOrPath} as it is now. Run it, or name a run that had the same ` +
        `name but other text. The newest of those is: ${runId(newest)}`,
    );
  }
  // A bare name may be that of a file in another folder, so its newest run says which text is meant.
  const { turns } = readScenarioOf(newest.file);
  const alike = others.filter(({ file }) => startAlike(readScenarioOf(file).turns, turns));
  if (alike.length < others.length || ifReadable(() => loadScenario(nameOrPath))) {
    notify(
      `The name ${nameOrPath} has stood for more than one text. This is that of its newest run.`,
    );
  }
  return alike;
}

/** The runs with a scenario's name, newest first: those of its present content, and the others. */
export type Namesakes = { same: Listing[]; others: Listing[] };

export function runsNamedLike(nameOrPath: string, folder: string, notify?: Notify): Namesakes {
  const name = isFile(nameOrPath)
    ? parse(nameOrPath).name
    : basename(nameOrPath).replace(SCENARIO_ENDING, "");
  const found: Namesakes = { same: [], others: [] };
  const loaded = new Map<string, Scenario | undefined>();
  for (const listing of listRuns(folder, notify).filter((run) => run.name === name)) {
    const { file, kind, overrides = {} } = listing;
    const key = JSON.stringify(overrides);
    const load = (): Scenario => loadScenario(nameOrPath, overrides);
    if (!loaded.has(key)) loaded.set(key, ifReadable(load));
    const now = loaded.get(key);
    const then = ifReadable(() => readScenarioOf(file), notify);
    if (!then) continue;
    // A chat takes none of its scenario's turns.
    const isSame =
      now && scriptOf(kind === "chat" ? { ...now, turns: [] } : now) === scriptOf(then);
    found[isSame ? "same" : "others"].push(listing);
  }
  return found;
}

export function referenceInstead(name: string | undefined, folder: string, notify: Notify): Run {
  const reference = openRun(`reference/${name}`, folder);
  if (!reference) throw noSuchRun(name, folder);
  notify(`There is no saved run of ${name} in ${folder}, so this is its reference run.`);
  return reference;
}

function startAlike(a: Scenario["turns"], b: Scenario["turns"]): boolean {
  return JSON.stringify(a.slice(0, b.length)) === JSON.stringify(b.slice(0, a.length));
}
