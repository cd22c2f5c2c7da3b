import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf, UsageError } from "../errors.ts";
import { listed } from "../words.ts";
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

/** Writes nothing at all if any of the files is there already. */
export function writeFolder(folder: string, files: Record<string, string>): void {
  const taken = Object.keys(files).filter((name) => existsSync(join(folder, name)));
  if (taken.length > 0) {
    throw new UsageError(
      `${folder} already has ${listed(taken)}, and nothing is overwritten. Name a new folder with --out.`,
    );
  }
  try {
    mkdirSync(folder, { recursive: true });
    for (const [name, text] of Object.entries(files)) {
      writeFileSync(join(folder, name), text, { flag: "wx" });
    }
  } catch (error) {
    throw new UsageError(
      `Cannot write in ${folder} (${messageOf(error)}). Name another folder with --out.`,
    );
  }
}
