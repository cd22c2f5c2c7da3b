// Each of these turns what was typed after a flag into a value, or refuses it in one line.
import * as z from "zod";
import { UsageError } from "../core/errors.ts";

/** A flag that is given more than once comes as a list. */
export type Typed = string | string[];

/** A rule such as those that the API checks its options with. */
export type Rule<Value> = z.ZodType<Value | undefined>;

export function readSetting<Value>(name: string, text: Typed, rule: Rule<Value>): Value {
  if (Array.isArray(text)) throw new UsageError(`${name} is given twice. Give it once.`);
  const { data, error } = rule.safeParse(text);
  if (data !== undefined) return data;
  throw new UsageError(`${name} ${error?.issues[0]?.message}${text.trim() && `, not "${text}"`}.`);
}

export function many(typed: Typed): string[] {
  return [typed].flat();
}

/** PowerShell turns an unquoted a,b into "a b", so a space separates names too, but not paths. */
export function commaList(typed: Typed): string[] {
  return many(typed)
    .flatMap((text) => text.split(/[./\\]/.test(text) ? "," : /,|(?<![+\s])\s+(?![+\s])/))
    .map((item) => item.trim())
    .filter(Boolean);
}

export function variables(typed: Typed): Record<string, string> {
  const pairs = many(typed).map((text) => {
    const [, name, value] = /^([^=\s]+)=(.*)$/s.exec(text) ?? [];
    if (name === undefined) throw new UsageError(`--var takes name=value, not "${text}".`);
    return [name, value];
  });
  return Object.fromEntries(pairs);
}

/** "0-2,6" → [0, 1, 2, 6]. Whether the lab has such steps is for the lab to say. */
export function stepNumbers(typed: Typed): number[] {
  const text = readSetting("--steps", typed, z.string());
  const ranges = text.trim().split(/[,\s]+/);
  const steps = ranges.flatMap((range) => {
    const [, from, to = from] = /^(\d\d?)(?:[-–](\d\d?))?$/.exec(range) ?? [];
    const length = Number(to) - Number(from) + 1;
    if (length > 0) return Array.from({ length }, (_, at) => Number(from) + at);
    throw new UsageError(`--steps takes numbers and ranges, like 0-4,6, not "${text}".`);
  });
  return [...new Set(steps)].sort((a, b) => a - b);
}
