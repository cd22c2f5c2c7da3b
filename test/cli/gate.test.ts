import { expect, test } from "vitest";
import { missesOf } from "../../src/analysis/gate.ts";
import { runSet } from "../../src/index.ts";
import { scratch } from "../support/cli.ts";
import { command } from "../support/command.ts";
import { checkedSet } from "../support/made-up-sets.ts";
import { play } from "../support/play.ts";

const RAVI = "ravi all none --provider scripted";

// Under `all`, Ravi's prompts come to 767 tokens.
test.each([
  ["--max-tokens 767", 0, []],
  ["--max-tokens 766", 3, ["all missed --max-tokens 766: it sent 767 tokens."]],
  ["--min-facts 100", 3, ["none missed --min-facts 100: it sent the facts for 0 of 1 check."]],
  ["--max-cost 0.000767 --prices 1,1,0", 0, []],
  ["--max-cost 0.0007 --prices 1,1,0", 3, ["all missed --max-cost 0.0007: it costs 0.000767."]],
  ["--max-tokens 9999 --num-ctx 150", 3, ["all missed --max-tokens 9999: its total is unknown."]],
])("a run with %s exits %i", async (flags, code, misses) => {
  const ran = await command(`${RAVI} ${flags} --format json`);
  expect(ran.stderr.split("\n").filter((line) => line.includes(" missed "))).toEqual(misses);
  expect(ran.code).toBe(code);
  expect(ran.json.runs).toHaveLength(2);
});

test("no checks and no prices are unknown figures, and fail even the loosest limits", () => {
  const mode = { mode: "all", asks: 0, factsSent: 0, totalPromptTokens: 5, cost: null };
  expect(missesOf([mode], { minFacts: 0, maxCost: 1e9 })).toMatchObject([
    { limit: "minFacts", found: null },
    { limit: "maxCost", found: null, message: expect.stringContaining("without --prices") },
  ]);
});

test("a set is held to the same limits, by the command and by the API", async () => {
  const cwd = scratch({ "set.jsonl": checkedSet(5) });
  // The five answers are in turns 1 to 5, so pairs2 sends two of them.
  expect((await command("set.jsonl all pairs2 --min-facts 40", { cwd })).code).toBe(0);
  const { code, stderr } = await command("set.jsonl all pairs2 --min-facts 41", { cwd });
  expect(stderr).toContain("pairs2 missed --min-facts 41: it sent the facts for 2 of 5 checks.");
  expect(code).toBe(3);
  const options = { modes: ["all", "pairs2"], minFacts: 41, results: cwd };
  const { missed } = await runSet(`${cwd}/set.jsonl`, options);
  expect(missed).toMatchObject([{ mode: "pairs2", limit: "minFacts", found: 40 }]);
});

test("the API names what a run missed", async () => {
  const { missed } = await play("ravi", { modes: ["all", "none"], maxTokens: 700, repeat: 2 });
  expect(missed).toMatchObject([{ mode: "all", limit: "maxTokens", found: 767 }]);
});

test("a set with a skipped conversation misses every limit, and the place is named", async () => {
  const cwd = scratch({ "set.jsonl": `${checkedSet(5).trimEnd()}\n{"messages": [\n` });
  expect((await command("set.jsonl all", { cwd })).code).toBe(0);
  const { code, stderr } = await command("set.jsonl all --max-tokens 999999", { cwd });
  expect(stderr).toContain(
    "all missed --max-tokens 999999: its figures are unknown, since they lack set.jsonl:6 (its JSON",
  );
  expect(code).toBe(3);
  const options = { modes: ["all"], minFacts: 0, maxCost: 99, prices: "1,1,1", results: cwd };
  expect((await runSet(`${cwd}/set.jsonl`, options)).missed).toMatchObject([
    { limit: "minFacts", found: null },
    { limit: "maxCost", found: null },
  ]);
});
