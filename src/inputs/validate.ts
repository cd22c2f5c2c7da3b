import type * as z from "zod";
import { UsageError } from "../core/errors.ts";
import { didYouMean, listed } from "../core/words.ts";
import { expectSchema, fileSchema, turnSchema } from "./file-schema.ts";
import type { ScenarioFile } from "./file-schema.ts";
import type { YamlFile } from "./yaml-file.ts";

const LEVELS = [
  { keys: Object.keys(fileSchema.shape), place: "at the top of the file" },
  { keys: Object.keys(turnSchema.shape), place: 'inside a turn, in line with "user"' },
  { keys: Object.keys(expectSchema.shape), place: 'under a turn\'s "expect"' },
];

/** Checks a file's contents, and reports its first mistake with the line and the way out. */
export function validate({ value, where }: YamlFile): ScenarioFile {
  const { data, error } = fileSchema.safeParse(value, { reportInput: true });
  if (data) return data;
  // A misspelt key also leaves a key missing; the spelling is the useful half.
  const issue = error.issues.find(({ code }) => code === "unrecognized_keys") ?? error.issues[0]!;
  if (issue.code === "unrecognized_keys") {
    const key = issue.keys[0] ?? "";
    throw new UsageError(`${where([...issue.path, key])}: ${explainKey(key, issue)}`);
  }
  throw new UsageError(`${where(issue.path)}: ${explainValue(issue)}`);
}

function explainKey(key: string, { path, input }: z.core.$ZodIssue): string {
  const home = LEVELS.find(({ keys }) => keys.includes(key));
  if (home) return `"${key}" belongs ${home.place}.`;
  const depth = Math.max(0, path.length - 1);
  const keys = (LEVELS[depth]?.keys ?? []).filter((name) => name !== "$schema");
  const guess = didYouMean(key, keys) || ` The keys here are ${listed(keys)}.`;
  const mayBeText = depth === 1 && !Object.hasOwn(Object(input), "user");
  const quoting = ' If this line is what the user says, put it in quotes: ": " makes it a key.';
  return `"${key}" is not a key.${guess}${mayBeText ? quoting : ""}`;
}

function explainValue({ path, message, input }: z.core.$ZodIssue): string {
  const key = path.findLast((step) => typeof step === "string");
  const turn = path[0] === "turns" && typeof path[1] === "number" ? `turn ${path[1] + 1}` : "";
  const named = key === undefined ? "the file" : `"${key}"`;
  const subject = turn && path.length === 2 ? turn : turn ? `${named} in ${turn}` : named;
  if (input === undefined && key !== undefined) return `${subject} is missing. Add it.`;
  const misread = message === "should be text" ? ". Put it in quotes" : "";
  return `${subject} ${message}${misread}.`;
}
