// Declares each kind of flag in the form that yargs takes. flags.ts lists the flags themselves.
import type { Options } from "yargs";
import { oneOf } from "../node/option-schema.ts";
import { readSetting } from "./flag-values.ts";
import type { Rule, Typed } from "./flag-values.ts";

type ValueFlag<Value> = Options & { coerce(typed: Typed): Value };

// The headings in --help.
export const WORDS = "Positionals:";
const EVERYDAY = "Flags:";
export const MORE = "More flags:";

/** A flag that takes a value. With a rule it may be given once; a function reads all that was given. */
export function flag<Name extends string, Value>(
  name: Name,
  read: Rule<Value> | ((typed: Typed) => Value),
  describe: string,
  group = EVERYDAY,
): Record<Name, ValueFlag<Value>> {
  const coerce = (typed: Typed): Value =>
    typeof read === "function" ? read(typed) : readSetting(`--${name}`, typed, read);
  const option: ValueFlag<Value> = { type: "string", describe, group, requiresArg: true, coerce };
  return { [name]: option } as Record<Name, ValueFlag<Value>>;
}

export function toggle(describe: string, group = EVERYDAY): Options & { type: "boolean" } {
  return { type: "boolean", describe, group };
}

/** A plain word after the command's name. commands.ts gives its place. */
export function word(describe?: string): Options & { type: "string" } {
  return { type: "string", describe, group: WORDS };
}

export function formatFlag<Format extends string>(
  formats: readonly Format[],
): { format: ValueFlag<Format> } {
  return flag("format", oneOf(formats), formats.join(", "));
}
