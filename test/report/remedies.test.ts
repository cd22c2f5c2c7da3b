// How the reports count what a remedy rewrites or adds.
import { expect, test } from "vitest";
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
});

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
