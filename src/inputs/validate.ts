// Checks a file that a person typed against its schema, and explains the first mistake in it.
import type * as z from "zod";
import { UsageError } from "../core/errors.ts";
import { didYouMean, listed } from "../core/words.ts";
import type { YamlFile } from "./yaml-file.ts";

/** A kind of file that people type, with the words in which to explain a mistake in one. */
export interface FileShape<Value> {
  schema: z.ZodType<Value>;
  /** The keys at each depth, from the top, and then those that go `under` one key in particular. */
  levels: { keys: string[]; place: string; under?: string }[];
  /** What one item of its main list is called, and the key that holds that item's text. */
  item: { noun: string; textKey: string; textIs: string };
}

export function validate<Value>({ value, where }: YamlFile, shape: FileShape<Value>): Value {
  const { data, error } = shape.schema.safeParse(value, { reportInput: true });
  if (!error) return data;
  // A misspelt key also leaves a key missing, and it helps more to be told of the spelling.
  const issue = error.issues.find(({ code }) => code === "unrecognized_keys") ?? error.issues[0]!;
  if (issue.code === "unrecognized_keys") {
    const key = issue.keys[0] ?? "";
    throw new UsageError(`${where([...issue.path, key])}: ${explainKey(key, issue, shape)}`);
  }
  throw new UsageError(`${where(issue.path)}: ${explainValue(issue, shape.item.noun)}`);
}

function explainKey(
  key: string,
  { path, input }: z.core.$ZodIssue,
  { levels, item }: FileShape<unknown>,
): string {
  const parent = path.findLast((step) => typeof step === "string");
  const particular = levels.find(({ under }) => under && under === parent);
  const home = levels.find(({ keys, under }) => !under && keys.includes(key));
  if (home) return `"${key}" belongs ${home.place}.`;
  const depth = Math.max(0, path.length - 1);
  const keys = ((particular ?? levels[depth])?.keys ?? []).filter((name) => name !== "$schema");
  const guess = didYouMean(key, keys) || ` The keys here are ${listed(keys)}.`;
  const mayBeText =
    depth === 1 && keys.includes(item.textKey) && !Object.hasOwn(Object(input), item.textKey);
  const quoting = ` If this line is ${item.textIs}, put it in quotes: ": " makes it a key.`;
  return `"${key}" is not a key.${guess}${mayBeText ? quoting : ""}`;
}

function explainValue({ path, message, input }: z.core.$ZodIssue, noun: string): string {
  const key = path.findLast((step) => typeof step === "string");
  const isInItem = path[0] === `${noun}s` && typeof path[1] === "number";
  const item = isInItem ? `${noun} ${Number(path[1]) + 1}` : "";
  const named = key === undefined ? "the file" : `"${key}"`;
  const subject = item && path.length === 2 ? item : item ? `${named} in ${item}` : named;
  if (input === undefined && key !== undefined) return `${subject} is missing. Add it.`;
  const misread = message === "should be text" ? ". Put it in quotes" : "";
  return `${subject} ${message}${misread}.`;
}
