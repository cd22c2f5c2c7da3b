import {
  accessSync,
  appendFileSync,
  closeSync,
  constants,
  fstatSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { messageOf, UsageError } from "../errors.ts";
import { hashOf } from "../hash.ts";
import type { Scenario } from "../scenario/scenario.ts";
import { FORMAT_VERSION } from "./format.ts";
import type { Entry, Header } from "./format.ts";
import { applyEntry, emptyRun } from "./run.ts";
import type { Run } from "./run.ts";

type Notify = (text: string) => void;

/** A run being written. Each entry reaches the disk before the next request is made. */
export class Journal {
  readonly run: Run;
  readonly #notify: Notify;
  #descriptor: number | undefined;
  #bytes: number;

  static start(
    folder: string,
    fields: Pick<Header, "kind" | "modes" | "server" | "settings" | "overrides">,
    scenario: Scenario,
    notify: Notify,
  ): Journal {
    const startedAt = new Date().toISOString();
    const header = {
      formatVersion: FORMAT_VERSION,
      name: scenario.name,
      startedAt,
      systemHash: hashOf(scenario.system),
      ...fields,
    };
    const opening = line(header) + line({ type: "scenario", scenario });
    try {
      return new Journal(emptyRun(header, scenario, createFile(folder, header, opening)), notify);
    } catch (error) {
      throw cannotSave(folder, error);
    }
  }

  static resume(run: Run, notify: Notify): Journal {
    try {
      if (readFileSync(run.file).at(-1) !== 0x0a) appendFileSync(run.file, "\n");
      const journal = new Journal(run, notify);
      journal.add({ type: "resume" });
      return journal;
    } catch (error) {
      throw new UsageError(
        `Cannot add to ${run.file} (${messageOf(error)}). Resume a copy of it in another folder.`,
      );
    }
  }

  private constructor(run: Run, notify: Notify) {
    this.run = run;
    this.#notify = notify;
    this.#descriptor = openSync(run.file, "a");
    this.#bytes = fstatSync(this.#descriptor).size;
  }

  /** False once a write has failed with nowhere else to go. The run in memory is still whole. */
  get isSaving(): boolean {
    return this.#descriptor !== undefined;
  }

  add(entry: Entry): void {
    applyEntry(this.run, entry);
    if (this.#descriptor === undefined) return;
    const text = line(entry);
    try {
      if (fstatSync(this.#descriptor).size !== this.#bytes) {
        throw new Error("another command is writing to it");
      }
      appendFileSync(this.#descriptor, text);
    } catch (error) {
      this.#moveElsewhere(text, messageOf(error));
    }
    this.#bytes += Buffer.byteLength(text);
  }

  close(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }

  #moveElsewhere(unwritten: string, reason: string): void {
    this.close();
    const problem = `Cannot write to ${this.run.file} (${reason}).`;
    try {
      const file = join(mkdtempSync(join(tmpdir(), "history-lab-")), basename(this.run.file));
      writeFileSync(file, readFileSync(this.run.file).subarray(0, this.#bytes));
      appendFileSync(file, unwritten);
      this.#descriptor = openSync(file, "a");
      this.run.file = file;
      this.#notify(`${problem} The whole run is now being saved in ${file}. Copy it from there.`);
    } catch {
      this.#notify(`${problem} Later turns will be shown, but not saved.`);
    }
  }
}

/** Called before a server is started or a model downloaded for a run that could not be saved. */
export function checkFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
  } catch (error) {
    throw cannotSave(folder, error);
  }
}

function cannotSave(folder: string, error: unknown): UsageError {
  return new UsageError(
    `Cannot save runs in ${folder} (${messageOf(error)}). Name another folder with --results.`,
  );
}

function line(value: object): string {
  return `${JSON.stringify(value)}\n`;
}

/** The name holds only what every file system accepts, and "wx" never replaces another run. */
function createFile(folder: string, header: Header, opening: string): string {
  const safe = (text: string): string => text.replace(/[^\w.]+/g, "-").slice(0, 40);
  const time = header.startedAt.slice(0, 19).replace(/[-:]/g, "").replace("T", "-");
  const who = header.server.provider === "scripted" ? "scripted" : header.server.model;
  for (let copy = 1; ; copy++) {
    const suffix = copy === 1 ? "" : `_${copy}`;
    const file = join(folder, `${time}_${safe(header.name)}_${safe(who)}${suffix}.jsonl`);
    try {
      writeFileSync(file, opening, { flag: "wx" });
      return file;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "EEXIST") continue;
      rmSync(file, { force: true });
      throw error;
    }
  }
}
