import { expect, test } from "vitest";
import { settingsOf } from "../../src/core/defaults.ts";
import type { Turn } from "../../src/core/scenario.ts";
import { playSet } from "../../src/engine/play-set.ts";
import type { SetSetup } from "../../src/engine/play-set.ts";
import { buildMode } from "../../src/modes/build.ts";
import { parseMode } from "../../src/modes/names.ts";
import { countingModel } from "../../src/providers/counting-model.ts";

/** Every message has 10 tokens, so T turns cost 10·T·(T+1) under all, and 20·T under none. */
const tens = (numCtx = Infinity) =>
  countingModel(
    {
      identity: { model: "tens", digest: null },
      size: () => 10,
      count: ({ messages }) => 10 * messages.length,
    },
    numCtx,
  );

function member(length: number, line: number, asks: Turn[] = []) {
  const turns = Array.from({ length }, (_, at) => ({ user: `Q${line}x${at}`, reply: `A${at}` }));
  const scenario = {
    name: "s",
    title: "s",
    system: "Be brief.",
    facts: "",
    modes: [],
    turns: [...turns, ...asks],
  };
  return { where: `log:${line}`, scenario };
}

function play(members: SetSetup["members"], changes: Partial<SetSetup> = {}) {
  const modes = ["all", "none"].map((name) => buildMode(parseMode(name)));
  return playSet({ members, modes, model: tens(), settings: settingsOf({}), ...changes });
}

const ofLengths = (...lengths: number[]) => lengths.map((length, at) => member(length, at + 1));

test("totals, the mean, and the saving with its interval", async () => {
  const { conversations, modes } = await play(ofLengths(1, 2, 3, 4, 5));
  expect(conversations).toBe(5);
  expect(modes).toMatchObject([
    {
      mode: "all",
      requests: 15,
      totalPromptTokens: 700,
      meanPromptTokens: 140,
      saving: null,
      cost: null,
    },
    { mode: "none", requests: 15, totalPromptTokens: 300, meanPromptTokens: 60 },
  ]);
  // The squares of y − 3x/7 add up to 1,257.1, so the margin is 2.776·√(1,257.1·5/4)/700 = 0.157.
  const { share, interval } = modes[1].saving;
  expect([share, ...interval].map((value) => value.toFixed(3))).toEqual([
    "0.571",
    "0.414",
    "0.729",
  ]);
});

test("four conversations are too few for an interval", async () => {
  const { modes } = await play(ofLengths(1, 2, 3, 4));
  expect(modes[1].saving).toEqual({ share: 0.5, interval: null });
});

test("of twenty conversations, p95 is the second dearest", async () => {
  const { modes } = await play(ofLengths(9, ...Array(18).fill(1), 3));
  expect(modes.map((mode) => mode.p95PromptTokens)).toEqual([120, 60]);
});

test("asks are counted apart, and by group", async () => {
  const asks = (line: number) => [
    { user: "First?", isAsk: true, recall: [[`Q${line}x0`]], group: "early" },
    { user: "Rule?", isAsk: true, recall: [["brief"]], group: "rules" },
  ];
  const { modes } = await play([member(1, 1, asks(1)), member(1, 2, asks(2))]);
  expect(modes).toMatchObject([
    { requests: 2, totalPromptTokens: 40, askPromptTokens: 160, asks: 4, factsSent: 4 },
    { requests: 2, totalPromptTokens: 40, askPromptTokens: 80, asks: 4, factsSent: 2 },
  ]);
  expect(modes[1].groups).toEqual([
    { group: "early", asks: 2, factsSent: 0, remembered: null },
    { group: "rules", asks: 2, factsSent: 2, remembered: null },
  ]);
});

test("the cache spans conversations", async () => {
  const tariff = { input: 1e6, cached: 0, output: 0, minCached: 0, cacheMinutes: 5 };
  const { modes } = await play(ofLengths(1, 1, 1), { tariff });
  // Only the first pays for the system message.
  expect(modes[0].cost).toMatchObject({ noCache: 60, withCache: 40, reportedCache: null });
});

test("a mode that overflows in one conversation has no totals, and the others keep theirs", async () => {
  const tariff = { input: 1e6, cached: 0, output: 0, minCached: 0, cacheMinutes: 5 };
  const { modes } = await play(ofLengths(1, 3), { model: tens(50), tariff });
  expect(modes).toMatchObject([
    {
      totalPromptTokens: null,
      p95PromptTokens: null,
      cost: { noCache: null },
      failed: [{ where: "log:2", turn: 3, failure: "overflow" }],
    },
    { totalPromptTokens: 80, saving: null, cost: { noCache: 80 }, failed: [] },
  ]);
});

test("each conversation is finished before the next is read, and an abort stops the reading", async () => {
  const events: string[] = [];
  const interruption = new AbortController();
  function* members() {
    for (let line = 1; line < 9; line++) {
      events.push(`read ${line}`);
      if (line === 3) interruption.abort();
      yield member(1, line);
    }
  }
  const onFigures = ({ where }) => events.push(where);
  await expect(play(members(), { onFigures, signal: interruption.signal })).rejects.toThrow(
    /abort/,
  );
  expect(events).toEqual(["read 1", "log:1", "read 2", "log:2", "read 3"]);
});

test("a reply that has a name and is never resent is still in the bill", async () => {
  const { where, scenario } = member(2, 1);
  const turns = scenario.turns.map((turn) => ({ ...turn, replyName: "Bot" }));
  const { modes } = await play([{ where, scenario: { ...scenario, turns } }], {
    modes: [buildMode(parseMode("none"))],
    tariff: { input: 1e6, cached: 0, output: 1e6, minCached: 0, cacheMinutes: 5 },
  });
  // Two prompts of 20, and two replies as long as the one-token filler. The system text is cached.
  expect(modes[0]!.cost).toMatchObject({ noCache: 42, withCache: 32, includesReplies: true });
});
