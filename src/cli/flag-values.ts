// Each of these turns what was typed after a flag into a value, or refuses it in one line.
import type { Prices } from "../analysis/cost.ts";
import { UsageError } from "../errors.ts";
import { figure, listed } from "../words.ts";

type Typed = string | string[];
type Reader<Value> = (typed: Typed) => Value;

export function one(flag: string): Reader<string> {
  return (typed) => {
    if (Array.isArray(typed)) throw new UsageError(`--${flag} is given twice. Give it once.`);
    return typed;
  };
}

export function filled(flag: string): Reader<string> {
  return (typed) => {
    const value = one(flag)(typed);
    if (value.trim() === "") throw new UsageError(`--${flag} needs a value.`);
    return value;
  };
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

export function wholeNumber(flag: string, most: number): Reader<number> {
  return (typed) => {
    const text = one(flag)(typed);
    if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= most) return Number(text);
    throw new UsageError(
      `--${flag} takes a whole number from 1 to ${figure(most)}, not "${text}".`,
    );
  };
}

const DECIMAL = /^(\d+\.?\d*|\.\d+)$/;

export function decimal(flag: string, least: number, most: number): Reader<number> {
  return (typed) => {
    const text = one(flag)(typed);
    if (DECIMAL.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new UsageError(
      `--${flag} takes a number from ${least} to ${figure(most)}, not "${text}".`,
    );
  };
}

export function prices(typed: Typed): Prices {
  const parts = one("prices")(typed)
    .trim()
    .split(/\s*,\s*|\s+/);
  if (parts.length !== 3 || !parts.every((part) => DECIMAL.test(part))) {
    throw new UsageError("--prices takes INPUT,CACHED,OUTPUT for a million tokens, like 2,0.5,8.");
  }
  const [input, cached, output] = parts.map(Number) as [number, number, number];
  return { input, cached, output };
}

export function variables(typed: Typed): Record<string, string> {
  const pairs = many(typed).map((text) => {
    const [, name, value] = /^([^=\s]+)=(.*)$/s.exec(text) ?? [];
    if (name === undefined) throw new UsageError(`--var takes name=value, not "${text}".`);
    return [name, value];
  });
  return Object.fromEntries(pairs);
}

export function oneOf<Choice extends string>(
  label: string,
  choices: readonly Choice[],
): Reader<Choice> {
  return (typed) => {
    const text = one(label.replace(/^--/, ""))(typed);
    const choice = choices.find((known) => known === text.trim().toLowerCase());
    if (!choice) throw new UsageError(`${label} takes ${listed(choices, "or")}, not "${text}".`);
    return choice;
  };
}
