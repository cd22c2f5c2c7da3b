import { loadScenario } from "../../src/node/load-scenario.ts";
import type { Job } from "./contenders.ts";

/** A scenario of any length, in which no two messages are the same, with a check every 20 turns. */
export function madeUpScenario(length: number): Job["scenario"] {
  const { system, facts, turns } = loadScenario("long");
  return {
    system,
    facts,
    turns: Array.from({ length }, (_, index) => {
      const { user, reply } = turns[index % 35]!;
      const check = index % 20 === 19 ? { recall: [[`item${index - 15}`]] } : {};
      return {
        user: `On item${index}, ${user}`,
        reply: `${reply} That is item${index}.`,
        ...check,
      };
    }),
  };
}
