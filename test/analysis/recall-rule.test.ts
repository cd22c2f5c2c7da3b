// Measures the rule against the labels of real replies. Only counts are shown, so that nobody is
// tempted to fit the rule to the held-out rows.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { stanceOn } from "../../src/analysis/recall/stance.ts";

const HALVES = ["tuning", "held-out"];

function measure(half) {
  const file = new URL(`../fixtures/recall/${half}.jsonl`, import.meta.url);
  const rows = readFileSync(file, "utf8").trim().split("\n");
  const counts = { rows: rows.length, agreeing: 0, remembered: 0, wronglyRemembered: 0 };
  for (const row of rows) {
    const { items, reply, question, factsSent, label } = JSON.parse(row);
    const stances = items.map((item) => stanceOn(item, reply, question, items));
    const stance = ["absent", "doubted", "stated"].find((worst) => stances.includes(worst));
    if (stance === label) counts.agreeing++;
    if (stance === "stated" && factsSent) {
      counts.remembered++;
      if (label !== "stated") counts.wronglyRemembered++;
    }
  }
  return counts;
}

test.each(HALVES)("at least 95 in 100 verdicts agree on the %s half", (half) => {
  const { rows, agreeing } = measure(half);
  expect(agreeing / rows).toBeGreaterThanOrEqual(0.95);
});

test.each(HALVES)("at most 1 in 100 replies is wrongly remembered on the %s half", (half) => {
  const { rows, wronglyRemembered } = measure(half);
  expect(wronglyRemembered / rows).toBeLessThanOrEqual(0.01);
});

test.each([
  ["tuning", { rows: 341, agreeing: 337, remembered: 109, wronglyRemembered: 1 }],
  ["held-out", { rows: 327, agreeing: 322, remembered: 162, wronglyRemembered: 2 }],
])("docs/recall.md gives the figures of the %s half: %j", (half, published) => {
  expect(measure(half)).toEqual(published);
});
