import { mkdirSync } from "node:fs";
import { basename, join } from "node:path";
import { messageOf, UsageError } from "../../core/errors.ts";
import { FileKeptError, writeFiles } from "../../node/write-file.ts";
import { ANSWERS_FILE, answersText } from "./answers-file.ts";
import { handoutPage } from "./handout-page.ts";
import { handoutMarkdown, handoutPieces } from "./handout.ts";
import { scenariosOf } from "./lab.ts";
import type { Lab } from "./lab.ts";
import { MODE_FILE } from "./mode-file.ts";
import { SPEC_FILE, specText } from "./spec.ts";
import { scenarioText } from "./variant.ts";

/** Everything in a lab folder but the program, by file name. */
export function labFiles(lab: Lab, solved: boolean): Record<string, string> {
  const pieces = handoutPieces(lab, solved);
  const mode = lab.steps.find((step) => step.mode)?.mode;
  return {
    "handout.md": handoutMarkdown(pieces),
    "handout.html": handoutPage(pieces),
    [ANSWERS_FILE]: answersText(lab, solved),
    ...Object.fromEntries(
      scenariosOf(lab).map(([name, scenario]) => [name, scenarioText(scenario)]),
    ),
    ...(mode && { [MODE_FILE]: solved ? mode.solution : mode.starter }),
    [SPEC_FILE]: specText(lab.spec),
  };
}

/** Writes every file or none. They are a student's to work in, so none counts as a report. */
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
