import type { Dice } from "../course/dice.ts";
import { numberKey } from "../course/keys.ts";
import type { Key } from "../course/keys.ts";
import { closingFigures } from "../course/steps/closing.ts";

/** The key to each closing question, by its name. */
export function closingKeys(dice: Dice): Record<string, Key> {
  const { s, u, a, facts, turn, turns: T, windowTurns } = closingFigures(dice);
  return {
    "closing-turn": numberKey(s + turn * u + (turn - 1) * a),
    "closing-total": numberKey(T * s + (u * T * (T + 1)) / 2 + (a * T * (T - 1)) / 2),
    "closing-window": numberKey(windowTurns * (s + facts) + windowTokens(u, a, windowTurns)),
  };
}

/** last4 sends one question on turn 1, two and a reply on turn 2, and two of each after that. */
export function windowTokens(u: number, a: number, turns: number): number {
  return u + (2 * u + a) + (turns - 2) * (2 * u + 2 * a);
}
