import picocolors from "picocolors";
import { expect, test } from "vitest";
import { drawTable } from "../../src/report/formats/terminal-table.ts";

test("5,000 rows line up with a long heading and with the widest row, which is the last", () => {
  const rows = Array.from({ length: 5000 }, (_, at) => [at < 4999 ? at + 1 : 1_000_000, 7]);
  const table = { kind: "table" as const, columns: ["Turn", "prompt_eval_count"], rows };
  const lines = drawTable(table, 80, picocolors.createColors(false)).split("\n");
  expect([...lines.slice(0, 3), lines.at(-1)]).toEqual([
    "     Turn  prompt_eval_count",
    "────────────────────────────",
    "        1                  7",
    "1,000,000                  7",
  ]);
});
