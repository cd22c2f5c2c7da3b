// The figures that well-known misunderstandings give for the closing questions.
import { diceFor } from "../course/dice.ts";
import { closingFigures } from "../course/steps/closing.ts";
import { windowTokens } from "../key/closing-keys.ts";

/** By the name of the question, and then by what went wrong. */
export function closingSlips(student: string): Record<string, Record<string, number>> {
  const { s, u, a, facts, turn, turns: T, windowTurns } = closingFigures(diceFor(student));
  const upTo = (last: number): number => (last * (last + 1)) / 2;
  const inWindow = windowTokens(u, a, windowTurns);
  return {
    "closing-turn": {
      "counted the turn's own reply": s + turn * (u + a),
      "left out the system message": turn * u + (turn - 1) * a,
      "left out the replies": s + turn * u,
      "left out the new question": s + (turn - 1) * (u + a),
    },
    "closing-total": {
      "counted each turn's own reply": T * s + (u + a) * upTo(T),
      "sent the system message once": s + u * upTo(T) + a * upTo(T - 1),
      "gave the last turn alone": s + T * u + (T - 1) * a,
      "priced every turn as the last": T * (s + T * u + (T - 1) * a),
    },
    "closing-window": {
      "filled the window from turn 1": windowTurns * (s + facts + 2 * u + 2 * a),
      "left out the facts": windowTurns * s + inWindow,
      "sent the facts once": windowTurns * s + facts + inWindow,
      "gave one turn alone": s + facts + 2 * u + 2 * a,
    },
  };
}
