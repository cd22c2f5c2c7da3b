import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readRun, runScenario, UsageError } from "../src/index.ts";
import { scratch } from "./support/cli.ts";
import { play } from "./support/play.ts";

test.each([
  [{ repeat: 0 }, "repeat takes a whole number from 1 to 100, not 0"],
  [{ numCtx: 2.5 }, "numCtx takes a whole number"],
  [{ concurrency: NaN }, "concurrency takes a whole number"],
  [{ modes: "all" }, "modes takes a list"],
  [{ modes: [] }, "modes takes a list"],
  [{ modes: [7] }, "modes takes a list"],
  [{ replay: "yes" }, "replay takes true or false"],
  [{ prices: [1, 2] }, "prices takes INPUT,CACHED,OUTPUT"],
  [{ prices: { input: -1, cached: 0, output: 0 } }, "prices takes INPUT,CACHED,OUTPUT"],
  [{ provider: "gemini" }, "provider takes ollama"],
  [{ mode: "all" }, 'Did you mean "modes"?'],
  [{ model: "x" }, "scripted uses no model"],
  [{ minCached: 0 }, "needs --prices"],
])("%j is refused before anything is saved", async (options, reason) => {
  const results = scratch();
  const error = await runScenario("ravi", { provider: "scripted", results, ...options }).catch(
    (e) => e,
  );
  expect(error).toBeInstanceOf(UsageError);
  expect([error.message, readdirSync(results)]).toEqual([expect.stringContaining(reason), []]);
});

test("a function is a mode, and cannot change the history", async () => {
  const newestPair = ({ system, history, next }) => [
    { role: "system", content: system },
    ...history.splice(-2),
    next,
  ];
  const byExchange = ({ system, exchanges, next }) => [
    { role: "system", content: system },
    ...exchanges.flat(),
    next,
  ];
  const { file } = await play("ravi", { modes: [newestPair, byExchange, () => []] });
  expect(readRun(file).runs.map((run) => [run.mode, run.totalPromptTokens])).toEqual([
    ["newestPair()", 466],
    ["byExchange()", 767],
    ["mode3()", null],
  ]);
});

test.each(["1000,0,0", [1000, 0, 0], { input: 1000, cached: 0, output: 0 }])(
  "prices may be %j",
  async (prices) => {
    const { runs, file } = await play("ravi", { modes: ["all"], prices });
    expect([runs[0].cost.noCache, readRun(file, { prices }).runs[0].cost.noCache]).toEqual([
      0.767, 0.767,
    ]);
  },
);

test("out writes the report", async () => {
  const out = join(scratch(), "report.md");
  await play("ravi", { out });
  expect(readFileSync(out, "utf8")).toContain("| all | 767 |");
});
