// Reads and writes a lab folder on the disk.
import { mkdirSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { ifReadable, messageOf, UsageError } from "../../core/errors.ts";
import { SOLVED_WARNING } from "../../lab/course/handout.ts";
import { SPEC_FILE } from "../../lab/course/spec.ts";
import type { LabSpec } from "../../lab/course/spec.ts";
import type { WorkFolder } from "../../lab/marking/work-folder.ts";
import { upToDateSpec } from "../../lab/marking/version-1.ts";
import { loadMode } from "../load-mode.ts";
import { isFile, readTextFile } from "../text-file.ts";
import { FileKeptError, writeFiles } from "../write-file.ts";

/** Gives undefined if this is not a lab folder. */
export function readSpec(folder: string): LabSpec | undefined {
  const file = join(folder, SPEC_FILE);
  return isFile(file) ? upToDateSpec(readTextFile(file), file) : undefined;
}

export function isSolvedFolder(folder: string): boolean {
  return ["handout.md", "handout.html"].some((name) =>
    ifReadable(() => readTextFile(join(folder, name)))?.includes(SOLVED_WARNING),
  );
}

export function openFolder(folder: string): WorkFolder {
  return {
    names: readdirSync(folder),
    has: (name) => isFile(join(folder, name)),
    read: (name) => readTextFile(join(folder, name)),
    loadMode: (name) => loadMode(join(folder, name)),
  };
}

/** Writes every file or none. A student works in them, so only `overwrite` replaces one. */
export function writeFolder(
  folder: string,
  files: Record<string, string>,
  overwrite = false,
): void {
  try {
    mkdirSync(folder, { recursive: true });
  } catch (error) {
    throw new UsageError(
      `Cannot write in ${folder} (${messageOf(error)}). Name another folder with --out.`,
    );
  }
  const texts = Object.entries(files).map(([name, text]) => [join(folder, name), text]);
  try {
    writeFiles(Object.fromEntries(texts), { overwrite });
  } catch (error) {
    if (!(error instanceof FileKeptError)) throw error;
    throw new UsageError(
      `${folder} already has ${basename(error.path)}, so nothing was written. Name a new folder ` +
        "with --out. Or add --overwrite to replace all of the lab's files, and any answers in them.",
    );
  }
}
