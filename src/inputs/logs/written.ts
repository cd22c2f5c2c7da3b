// Reads the parts of a set that a person wrote: whole scenarios among the logs, and asks that were
// added to a log. A log has no checks without them.
import { UsageError } from "../../core/errors.ts";
import type { Overrides, Turn } from "../../core/scenario.ts";
import type { Member } from "../../core/set.ts";
import { scenarioOf } from "../parse.ts";
import { isFields, itemsOf } from "./fields.ts";
import type { Fields } from "./fields.ts";
import { Unplayable } from "./found.ts";
import { isMessage } from "./openai.ts";
import { isShareGptMessage } from "./sharegpt.ts";

/** Some logs also call their list of messages "turns". */
export function isScenario(value: unknown): value is Fields {
  if (!isFields(value) || !Array.isArray(value.turns)) return false;
  return !value.turns.some((turn) => isMessage(turn) || isShareGptMessage(turn));
}

export function readScenario(value: Fields, where: string, overrides: Overrides): Member {
  let place = "";
  const locate = ([list, at]: readonly PropertyKey[]): string => {
    if (typeof at === "number" && list === "turns") place = ` in turn ${at + 1}`;
    if (typeof at === "number" && list === "asks") place = ` in ask ${at + 1}`;
    return where;
  };
  try {
    // In a set, --turns cuts only the conversations that are longer.
    const isLonger = itemsOf(value.turns).length > (overrides.turns ?? Infinity);
    const turns = isLonger ? overrides.turns : undefined;
    const typed = { value: withValuesAsText(value), where: locate };
    const scenario = scenarioOf(typed, where, { ...overrides, turns });
    return { where, scenario: { ...scenario, name: where }, uncounted: {} };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    // The full message may quote the scenario.
    throw new Unplayable(`it is a scenario with a mistake${place}. Play it alone to see which`);
  }
}

/** A log may have `asks` beside its messages. They follow the rules of a scenario's. */
export function readAsks(asks: unknown, turns: number, where: string): Turn[] {
  if (asks === undefined || asks === null || (Array.isArray(asks) && asks.length === 0)) return [];
  try {
    const scenario = { turns: Array(turns).fill("A logged turn"), asks };
    return readScenario(scenario, where, {}).scenario.turns.slice(turns);
  } catch (error) {
    if (!(error instanceof Unplayable)) throw error;
    throw new Unplayable(
      `its "asks" should be a list, each with "user", and with "recall" words or "evidence" turns from 1 to ${turns}`,
    );
  }
}

/** A scenario's values must all be text, even the 214 of `"recall": [214]`. Nulls are dropped. */
function withValuesAsText(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withValuesAsText);
  if (!isFields(value)) return String(value);
  return Object.fromEntries(
    Object.entries(value)
      .filter(([, inner]) => inner !== null)
      .map(([key, inner]) => [key, withValuesAsText(inner)]),
  );
}
