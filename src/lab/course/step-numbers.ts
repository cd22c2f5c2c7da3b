import { listed } from "../../core/words.ts";

export const LAST_CORE_STEP = 4;
export const LAST_STEP = 7;

/** [3] → "step 3"; [0, 1, 2, 6] → "steps 0-2 and 6" */
export function stepsNamed(steps: number[]): string {
  const starts = steps.filter((step) => !steps.includes(step - 1));
  const ends = steps.filter((step) => !steps.includes(step + 1));
  const ranges = starts.map((start, at) => (start === ends[at] ? start : `${start}-${ends[at]}`));
  return `step${steps.length === 1 ? "" : "s"} ${listed(ranges)}`;
}
