import { describe, expect, test } from "vitest";
import { command } from "../support/command.ts";
import { fakeOllama } from "../support/fake-ollama.ts";
import { play, reportText } from "../support/play.ts";

const tariff = { input: 2, cached: 0.2, output: 8, minCached: 1024, cacheMinutes: 5 };
/** With a million for a price, a cost is a count of tokens. */
const ONLY = {
  input: "1000000,0,0",
  cached: "0,1000000,0",
  output: "0,0,1000000",
  write: "0,0,0,1000000",
};

async function billed(kind: keyof typeof ONLY, scenario, options) {
  const { runs } = await play(scenario, { modes: ["all"], ...options, prices: ONLY[kind] });
  return runs[0].cost;
}

test("no service would cache Ravi, and the report says why", async () => {
  const { runs, file } = await play("ravi", { prices: "2,0.2,8" });
  // Each mode's prompts at 2, and reply lines of 19, 31, 23 and 20 tokens at 8.
  const expected = [273, 767, 554, 624].map((tokens) => (tokens * 2 + 93 * 8) / 1e6);
  expect(runs.map(({ cost }) => cost.noCache)).toEqual(expected);
  expect(runs.map(({ cost }) => cost.withCache)).toEqual(expected);
  const text = reportText(file, { tariff });
  expect(text).toMatch(
    /No cache would apply.*from 1,024 tokens.*the longest such start here has 203/,
  );
  expect(text).toContain("from the cheapest, the order is none, last4, last4+facts and all");
});

describe("Ravi under all, with prompts of 55, 104, 159, 203 and 246 tokens", () => {
  test.each([
    [0, 55 + 104 + 159 + 203],
    [104, 104 + 159 + 203],
    [105, 159 + 203],
    [204, 0],
  ])("from %i tokens, %i are cached", async (minCached, cached) => {
    expect((await billed("cached", "ravi", { minCached })).withCache).toBe(cached);
    expect((await billed("input", "ravi", { minCached })).withCache).toBe(767 - cached);
  });

  test("the rest of a prompt that is long enough is written to the cache", async () => {
    expect(await billed("write", "ravi", { minCached: 150 })).toMatchObject({
      noCache: 0,
      withCache: 159 + (203 - 159) + (246 - 203),
    });
  });
});

test("a start that another session sent is cached, and sessions are not one conversation", async () => {
  const turns = ["a", "b", "a"].map((session) => ({
    session,
    user: `I am ${session}`,
    reply: "Yes",
  }));
  const { runs, file } = await play(
    { system: "Be brief.", turns },
    { modes: ["none"], prices: ONLY.cached, minCached: 0 },
  );
  // The system message has 23 tokens. Turn 3 repeats all of turn 1, whose question has 8.
  expect(runs[0].cost.withCache).toBe(23 + (23 + 8));
  const text = reportText(file, { tariff });
  expect(text).toContain("All 2 sessions together");
  expect(text).not.toMatch(/one conversation/i);
});

test("a stand-in is not priced as output", async () => {
  expect(await billed("output", { turns: ["Hi", "Bye"] }, {})).toMatchObject({
    noCache: 0,
    includesReplies: false,
  });
});

test("reply lines are priced under --replay, also by a mode that never resends them", async () => {
  const { url: host } = await fakeOllama();
  const turns = [{ user: "Hi", reply: "one two three four" }, { user: "Bye" }];
  expect((await billed("output", { turns }, { host, replay: true, modes: ["none"] })).noCache).toBe(
    4,
  );
});

test("a live run prices what the model wrote, and the cache that the server reported", async () => {
  const { url: host } = await fakeOllama({ chat: () => ({ prompt_eval_cached_count: 2 }) });
  expect((await billed("output", "ada", { host })).noCache).toBe(3 * 3);
  expect(await billed("cached", "ada", { host })).toMatchObject({
    withCache: 0,
    reportedCache: 3 * 2,
  });
});

test("a run that stopped has no bill", async () => {
  expect(await billed("input", "ravi", { numCtx: 160 })).toMatchObject({
    noCache: null,
    withCache: null,
  });
});

test("with prices, the cost chart plots money", async () => {
  const { cwd } = await command("ravi");
  const { stdout } = await command("show --prices 2,0.2,8 --format html", { cwd });
  const drawn = stdout.slice(0, stdout.indexOf("<script"));
  // Under all: 767 tokens at 2 a million, and 93 of replies at 8.
  expect(drawn).toContain(">Cost at your prices");
  expect(drawn).toContain(">0.002278 · 1 of 1</text>");
});

test("a log's times decide what is still cached", async () => {
  const messages = [0, 0, 3, 3, 20].map((minute, at) => ({
    role: at % 2 ? "assistant" : "user",
    content: "Yes",
    timestamp: new Date(Date.UTC(2026, 0, 1, 9, minute)).toISOString(),
  }));
  const cached = async (cacheMinutes?: number) =>
    (await billed("cached", { messages }, { tokenizer: "o200k", minCached: 0, cacheMinutes }))
      .withCache;
  // The prompts have 8, 18 and 28 tokens, and the last comes 17 minutes after the second.
  expect([await cached(), await cached(20), await cached(1)]).toEqual([8, 8 + 18, 0]);
});

test("tool definitions are cached with the start of a prompt, and a call is output", async () => {
  const call = { id: "1", type: "function", function: { name: "find", arguments: "{}" } };
  const log = {
    tools: [{ type: "function", function: { name: "find", description: "it" } }],
    messages: [
      { role: "user", content: "Go" },
      { role: "assistant", content: null, tool_calls: [call] },
      { role: "tool", tool_call_id: "1", content: "ok" },
    ],
  };
  const options = { tokenizer: "o200k", minCached: 0 };
  // The first prompt is 3, then 12 + 7 + 3 for the tool, and 5 for the message.
  expect((await billed("cached", log, options)).withCache).toBe(30);
  // The call has 3 marks, its name and its arguments.
  expect((await billed("output", log, options)).noCache).toBe(5);
});
