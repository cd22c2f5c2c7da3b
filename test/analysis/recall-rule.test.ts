// Measures the rule against the labels of real replies. Only counts are shown, so that nobody is
// tempted to fit the rule to the held-out rows.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { stanceOn } from "../../src/analysis/recall/stance.ts";

function measure(half) {
  const file = new URL(`../fixtures/recall/${half}.jsonl`, import.meta.url);
  const rows = readFileSync(file, "utf8").trim().split("\n");
  const counts = { rows: rows.length, agreeing: 0, remembered: 0, wronglyRemembered: 0 };
  for (const row of rows) {
    const { items, reply, question, factsSent, label } = JSON.parse(row);
    const stances = items.map((item) => stanceOn(item, reply, question));
    const stance = ["absent", "doubted", "stated"].find((worst) => stances.includes(worst));
    if (stance === label) counts.agreeing++;
    if (stance === "stated" && factsSent) {
      counts.remembered++;
      if (label !== "stated") counts.wronglyRemembered++;
    }
  }
  return counts;
}

function expectGoals({ rows, agreeing, wronglyRemembered }) {
  expect(wronglyRemembered / rows).toBeLessThanOrEqual(0.01);
  expect(agreeing / rows).toBeGreaterThanOrEqual(0.95);
}

test("the rule meets its goals on the tuning half", () => {
  expectGoals(measure("tuning"));
});

test.fails("the rule does not yet meet its goals on the held-out half", () => {
  expectGoals(measure("held-out"));
});

test.each([
  ["tuning", { rows: 176, agreeing: 173, remembered: 65, wronglyRemembered: 1 }],
  ["held-out", { rows: 165, agreeing: 154, remembered: 53, wronglyRemembered: 9 }],
])("docs/recall.md gives the figures of the %s half: %j", (half, published) => {
  expect(measure(half)).toEqual(published);
});
