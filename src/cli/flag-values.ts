// Each of these turns what was typed after a flag into a value, or refuses it in one line.
import type * as z from "zod";
import { UsageError } from "../core/errors.ts";

type Typed = string | string[];
type Reader<Value> = (typed: Typed) => Value;

export function one(flag: string): Reader<string> {
  return (typed) => {
    if (Array.isArray(typed)) throw new UsageError(`--${flag} is given twice. Give it once.`);
    return typed;
  };
}

/** Reads a flag by a rule such as those that the API checks its options with. */
export function checked<Value>(flag: string, rule: z.ZodType<Value | undefined>): Reader<Value> {
  return (typed) => readSetting(`--${flag}`, one(flag)(typed), rule);
}

export function readSetting<Value>(
  name: string,
  text: string,
  rule: z.ZodType<Value | undefined>,
): Value {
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
