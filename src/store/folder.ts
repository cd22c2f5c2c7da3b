import {
  closeSync,
  existsSync,
  fstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
} from "node:fs";
import { basename, join, parse as parsePath } from "node:path";
import { listBundled, readBundled } from "../bundled.ts";
import { messageOf, UsageError } from "../errors.ts";
import { loadScenario } from "../scenario/load.ts";
import { isFile } from "../text-file.ts";
import { entrySchema } from "./format.ts";
import type { Header, Status } from "./format.ts";
import { parseHeader, parseJson, parseRun, readRun } from "./read.ts";
import type { Run } from "./run.ts";

export interface Listing extends Header {
  file: string;
  status: Status;
}

/** The runs in a folder, newest first, from each file's first and last line alone. */
export function listRuns(folder: string, notify: (text: string) => void): Listing[] {
  let names: string[];
  try {
    names = existsSync(folder) ? readdirSync(folder) : [];
  } catch (error) {
    throw new UsageError(
      `Cannot read ${folder} (${messageOf(error)}). Name a folder with --results.`,
    );
  }
  const listings = names
    .filter((name) => name.endsWith(".jsonl"))
    .flatMap((name) => {
      try {
        return [peek(join(folder, name))];
      } catch (error) {
        notify(`Skipped: ${messageOf(error)}`);
        return [];
      }
    });
  return listings.sort((a, b) => Date.parse(b.startedAt) - Date.parse(a.startedAt));
}

const buffer = Buffer.alloc(16_384);

function peek(file: string): Listing {
  const descriptor = openSync(file, "r");
  const linesAt = (position: number): string[] =>
    buffer
      .toString("utf8", 0, readSync(descriptor, buffer, { position }))
      .trim()
      .split("\n");
  try {
    // Only a very long --system makes a header that does not fit the buffer.
    const [first = "", second] = linesAt(0);
    const header = parseHeader(
      parseJson(second ? first : readFileSync(file, "utf8").split("\n", 1)[0]!),
      file,
    );
    const lastLine = linesAt(Math.max(0, fstatSync(descriptor).size - 100)).at(-1) ?? "";
    const entry = entrySchema.safeParse(parseJson(lastLine)).data;
    return { ...header, file, status: entry?.type === "end" ? entry.status : "unfinished" };
  } finally {
    closeSync(descriptor);
  }
}

/** The real runs that come with history-lab, by the names that open them: "reference/ravi". */
export function referenceNames(): string[] {
  return listBundled("results/reference")
    .filter((file) => file.endsWith(".jsonl"))
    .map((file) => `reference/${parsePath(file).name}`);
}

/** Opens a run by its path, its name in the results folder, or its reference name. */
export function openRun(name: string, folder: string): Run | undefined {
  const reference = name.replace("\\", "/");
  if (referenceNames().includes(reference)) {
    const source = readBundled("results/reference", `${parsePath(reference).name}.jsonl`);
    return parseRun(source, reference);
  }
  const file = [name, join(folder, name), join(folder, `${name}.jsonl`)].find(isFile);
  return file === undefined || /\.(ya?ml|json|txt)$/i.test(file) ? undefined : readRun(file);
}

export function noSuchRun(name: string | undefined, folder: string): UsageError {
  const which = name === undefined ? "" : ` "${name}"`;
  return new UsageError(
    `There is no saved run${which} in ${folder}. The list command shows the saved runs, ` +
      "and the reference runs that need no model.",
  );
}

/** A run by any of its names, or the newest of a scenario, or with no name the newest of all. */
export function findRun(
  name: string | undefined,
  folder: string,
  notify: (text: string) => void,
): Run {
  const named = name === undefined ? undefined : openRun(name, folder);
  if (named) return named;
  const isWanted = (listing: Listing): boolean =>
    name === undefined || listing.name === scenarioName(name);
  const newest = listRuns(folder, notify).find(isWanted);
  if (!newest) return referenceInstead(name, folder, notify);
  const run = readRun(newest.file);
  if (name) noteOtherText(run, name, notify);
  return run;
}

/** Runs are found by the scenario's name, which an edited file, or another one, may share. */
export function noteOtherText(run: Run, path: string, notify: (text: string) => void): void {
  if (!isFile(path)) return;
  const { turns } = loadScenario(path, { vars: run.overrides?.vars });
  if (run.scenario.turns.some(({ user }, at) => user !== turns[at]?.user)) {
    notify(`${run.file} has the same name as ${path}, but not the same turns.`);
  }
}

export function scenarioName(nameOrPath: string): string {
  return basename(nameOrPath).replace(/\.(ya?ml|json|txt)$/i, "");
}

export function referenceInstead(
  name: string | undefined,
  folder: string,
  notify: (text: string) => void,
): Run {
  const reference = openRun(`reference/${name}`, folder);
  if (!reference) throw noSuchRun(name, folder);
  notify(`There is no saved run of ${name} in ${folder}, so this is its reference run.`);
  return reference;
}
