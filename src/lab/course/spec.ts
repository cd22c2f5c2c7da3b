// lab.json says which lab a folder holds. Everything else in it can be made again from this.
import { join } from "node:path";
import * as z from "zod";
import { UsageError } from "../../core/errors.ts";
import { hashOf } from "../../core/hash.ts";
import { scenarioSchema } from "../../core/scenario.ts";
import type { Scenario } from "../../core/scenario.ts";
import { loadScenario } from "../../node/load-scenario.ts";
import { isFile } from "../../node/text-file.ts";
import { PROVIDERS } from "../../providers/services.ts";
import { comparableFacts } from "../../core/scenario.ts";
import { LAST_STEP } from "./step-numbers.ts";
import { readStoredJson } from "./stored-json.ts";
import { CLASS_COPY, parseStudent } from "./student.ts";
import { bundledScenario } from "./variant.ts";

export const SPEC_FILE = "lab.json";
const VERSION = 1;

export const studentSchema = z.string().transform((id, context) => {
  try {
    return parseStudent(id);
  } catch {
    context.addIssue("not an id");
    return z.NEVER;
  }
});

/** These are printed in commands, so they must mean the same in every shell. */
const shellWord = z.string().regex(/^\w[\w.:/+-]*$/);

const specSchema = z.object({
  student: studentSchema,
  steps: z.array(z.int().min(0).max(LAST_STEP)).min(1),
  /** An instructor's own scenario, before it is varied. Without one, the lab is Ravi's. */
  scenario: scenarioSchema.optional(),
  /** The flags of the handout's live commands. */
  live: z.object({ provider: z.enum(PROVIDERS), host: shellWord, model: shellWord }).partial(),
});

export type LabSpec = z.infer<typeof specSchema>;

export const DEFAULT_SPEC: LabSpec = {
  student: CLASS_COPY,
  steps: Array.from({ length: LAST_STEP + 1 }, (_, step) => step),
  live: {},
};

export function specText(spec: LabSpec): string {
  return `${JSON.stringify({ formatVersion: VERSION, ...spec }, null, 2)}\n`;
}

export function readSpec(folder: string): LabSpec | undefined {
  const file = join(folder, SPEC_FILE);
  if (!isFile(file)) return undefined;
  const advice = "Make the folder again with the handout command, and copy your answers into it.";
  return readStoredJson(file, specSchema, { version: VERSION, advice });
}

/** Ravi is the default however it is named, so that `handout ravi` and `grade` mean one lab. */
export function ownScenario(nameOrPath: string): Scenario | undefined {
  const scenario = loadScenario(nameOrPath);
  const content = ({ system, facts, turns }: Scenario): string =>
    hashOf([system, comparableFacts(facts), turns]);
  return content(scenario) === content(bundledScenario("ravi")) ? undefined : scenario;
}

export function checkLive(live: LabSpec["live"]): LabSpec["live"] {
  if (live.provider === "scripted") {
    throw new UsageError("--provider is for the handout's live runs, so it cannot be scripted.");
  }
  for (const flag of ["host", "model"] as const) {
    if (shellWord.optional().safeParse(live[flag]).success) continue;
    throw new UsageError(
      `--${flag} is printed in every handout, so it may hold only letters, digits and . : / + - _ ` +
        "Leave out any password.",
    );
  }
  return live;
}
