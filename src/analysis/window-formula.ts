// The textbook formula for the other windows. Once a window is full, every turn costs the same,
// so the total grows in a line.
import type { ModeSpec } from "../modes/names.ts";
import { addCounts, sentAtTurn, sentInTurns } from "./formula.ts";
import type { Counts, MeanSizes } from "./formula.ts";

/** What +summary and +search add depends on the words, so sizes alone cannot give it. */
export function hasFormula(spec: ModeSpec): boolean {
  return spec.remedies.every((remedy) => remedy === "facts" || remedy === "first");
}

export function windowAtTurn(spec: ModeSpec, t: number, { s, u, a }: MeanSizes): Counts {
  const { window, n } = spec;
  const earlier = t - 1;
  const first = spec.remedies.includes("first") ? Math.min(1, earlier) : 0;
  const sending = (users: number, replies = users): Counts => ({
    requests: 1,
    users: 1 + Math.min(earlier, users + first),
    replies: Math.min(earlier, replies + first),
  });
  switch (window) {
    case "all":
      return sentAtTurn(t);
    case "none":
      return sending(0);
    case "userOnly":
      return sending(earlier, 0);
    case "last":
      return sending(Math.floor((n - 1) / 2), Math.floor(n / 2));
    case "pairs":
      return sending(n);
    case "blocks":
      return sending(n + (earlier % n));
    case "tokens":
      return sending(Math.max(0, Math.floor((n - s - u) / (u + a)) - first));
  }
}

export function windowInTurns(spec: ModeSpec, T: number, sizes: MeanSizes): Counts {
  if (spec.window === "all") return sentInTurns(T);
  return addCounts(Array.from({ length: T }, (_, index) => windowAtTurn(spec, index + 1, sizes)));
}
