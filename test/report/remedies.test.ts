// How the reports count what a remedy rewrites or adds.
import { parseHTML } from "linkedom";
import { expect, test } from "vitest";
import { compare, everyMode } from "../../src/analysis/comparison.ts";
import { describeMode } from "../../src/modes/names.ts";
import { readRun } from "../../src/node/runs/read.ts";
import { sentGrid } from "../../src/report/charts/grid.ts";
import { command } from "../support/command.ts";
import { fakeOllama } from "../support/fake-ollama.ts";
import { play, reportText } from "../support/play.ts";

test("a masked result does not pass for a test of the window", async () => {
  const text = reportText((await play("agent", { modes: ["pairs9+mask1", "pairs1+mask1"] })).file);
  expect(text).toContain("pairs9+mask1 never dropped anything");
  expect(text).not.toContain("pairs1+mask1 never dropped anything");
});

test("a question that +quote adds to is sent, and not dropped", async () => {
  const turns = [
    { user: "My zebra is Zed", reply: "Noted" },
    { user: "Who is my zebra?", reply: "Zed" },
  ];
  const { runs, file } = await play({ turns }, { modes: ["none+quote1"] });
  expect(runs[0].turns.map(({ messagesDropped }) => messagesDropped)).toEqual([0, 2]);
  const { messages } = (await command(["show", file, "--turn", "2", "--format", "json"])).json;
  expect(messages.filter(({ role }) => role !== "system")).toMatchObject([
    { status: "dropped", turn: 1 },
    { status: "dropped", turn: 1 },
    { status: "sent", turn: 2, content: expect.stringContaining("Earlier in this") },
  ]);

  const frame = { document: parseHTML("<html></html>").document, width: 340, height: 190 };
  const grid = sentGrid(compare(everyMode(readRun(file)))[0], 0, frame);
  const isGrey = (cell) => cell.getAttribute("fill") === "var(--rule)";
  expect([...grid.querySelectorAll("rect")].map(isGrey)).toEqual([false, true, true, false]);
});

test("a single quoted exchange is not given a number", () => {
  expect(describeMode("none+quote1")).toContain("a quote of the dropped exchange most like");
  expect(describeMode("none+quote3")).toContain("a quote of the 3 dropped exchanges most like");
});

test.each(["sweep agent", "agent all --provider scripted"])(
  "%s says once that its counts are an estimate",
  async (args) => {
    const { stdout } = await command(`${args} --prices claude-sonnet-4-5`);
    expect(stdout.match(/The\s+counts\s+are\s+an\s+estimate/g)).toHaveLength(1);
  },
);

test("a summary that is written for an ask is counted with the asks", async () => {
  const { url: host } = await fakeOllama();
  const scenario = { turns: ["I am Zed"], asks: [{ user: "Who am I?", recall: ["Zed"] }] };
  const { runs, file } = await play(scenario, { modes: ["none+summary"], host });
  const [{ asks, askPromptTokens, summaryTokens }] = runs;
  expect(asks[0].summaryTokens).toBeGreaterThan(0);
  expect([summaryTokens, askPromptTokens]).toEqual([
    0,
    asks[0].promptTokens + asks[0].summaryTokens,
  ]);
  expect(reportText(file)).toMatch(/Asks Turn [\w ]*Summary/);
});
