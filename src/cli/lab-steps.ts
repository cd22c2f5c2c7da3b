import { UsageError } from "../core/errors.ts";
import { one } from "./flag-values.ts";

/** "0-2,6" → [0, 1, 2, 6]. Whether the lab has such steps is for the lab to say. */
export function stepNumbers(typed: string | string[]): number[] {
  const text = one("steps")(typed);
  const steps = text
    .trim()
    .split(/[,\s]+/)
    .flatMap((range) => {
      const [, from, to = from] = /^(\d\d?)(?:[-–](\d\d?))?$/.exec(range) ?? [];
      const length = Number(to) - Number(from) + 1;
      if (length > 0) return Array.from({ length }, (_, at) => Number(from) + at);
      throw new UsageError(`--steps takes numbers and ranges, like 0-4,6, not "${text}".`);
    });
  return [...new Set(steps)].sort((a, b) => a - b);
}
