import { describe, expect, test } from "vitest";
import { choose, spread } from "../../src/analysis/frontier.ts";
import { REMEDIES, WINDOWS } from "../../src/modes/table.ts";
import { firstTries, nextTries, remediesToTry } from "../../src/analysis/sweep.ts";
import { verdictOf } from "../../src/report/choice.ts";
import { scratch } from "../support/cli.ts";
import { command } from "../support/command.ts";
import { agentLog, checkedSet, SECRET } from "../support/made-up-sets.ts";
import { play } from "../support/play.ts";

const PRICES = "--prices 3,0.3,15,3.75 --min-cached 0 --conversations 1000";

function expectOneScreen(stdout: string) {
  const lines = stdout.trimEnd().split("\n");
  expect(lines.length).toBeLessThan(24);
  expect(lines.filter((line) => line.length > 80)).toEqual([]);
}

describe("the choice", () => {
  const mode = (name, tokens, factsSent, withCache?) => ({
    mode: name,
    totalPromptTokens: tokens,
    factsSent,
    asks: 10,
    cost: withCache === undefined ? null : { withCache },
  });
  const names = ({ frontier, recommended }) => [frontier.map((m) => m.mode), recommended?.mode];

  test("keeps what nothing beats, with the simpler of two twins, and no unknown figure", () => {
    const modes = [
      mode("all", 900, 10),
      mode("last3", 300, 6),
      mode("pairs1", 300, 6),
      mode("pairs2", 400, 6),
      mode("pairs4", 700, 10),
      mode("user-only", 300, 5),
      mode("tokens50", null, 10),
      mode("none", 100, 0),
    ];
    expect(names(choose(modes, 100))).toEqual([["none", "pairs1", "pairs4"], "pairs4"]);
    expect(choose(modes, 60).recommended.mode).toBe("pairs1");
    expect(choose(modes, 60.1).recommended.mode).toBe("pairs4");
  });

  test("goes by money when there are prices", () => {
    const modes = [mode("all", 900, 10, 2), mode("pairs4", 700, 10, 3), mode("none", 100, 0, 1)];
    expect(names(choose(modes, 100))).toEqual([["none", "all"], "all"]);
  });

  test.each(["user-only+mask1", "none+quote1", "last1+search", "pairs0+first"])(
    "says that %s drops the last reply, and names the cheapest that does not",
    (name) => {
      const modes = [mode("all", 900, 8), mode("last2+first", 500, 8), mode(name, 200, 8)];
      modes.push(mode("tokens60+search", 300, 8));
      const verdict = (minFacts, among = modes) => {
        const weighed = { ...choose(among, minFacts), modes: among, minFacts, conversations: 1 };
        return verdictOf(weighed).reasons.join(" ");
      };
      const warning = /drops even the last reply.* use last2\+first, at 500 tokens\.$/;
      // At 80% it is recommended, and at 100% it is the nearest.
      expect(verdict(80)).toMatch(warning);
      expect(verdict(100)).toMatch(warning);
      expect(verdict(80, modes.slice(0, 2))).not.toContain("last reply");
    },
  );

  test("a long frontier is thinned around its ends and the recommended mode", () => {
    expect(spread([..."abcdefghij"], 4, "e")).toEqual([..."aegj"]);
  });
});

test("every row of the table that needs no model is tried", () => {
  const extent = { messages: 200, promptTokens: 9000, bareTokens: 500 };
  const tries = firstTries(extent, remediesToTry({ hasFacts: true, hasCalls: true }));
  const used = new Set(tries.flatMap((name) => name.replace(/\d/g, "").split("+")));
  const rows = [...WINDOWS, ...REMEDIES].map(({ name }) => name);
  expect(rows.filter((name) => !used.has(name))).toEqual(["summary"]);
});

describe("one scenario", () => {
  test("names the cheapest plain window too", async () => {
    const { json } = await command("sweep ravi --format json");
    expect(json).toMatchObject({ provider: "scripted", scenario: "ravi", recallTurns: 1 });
    // Ravi's name and office are in the first reply too, so one message can be dropped: 767 − 20.
    expect(json.cheapest).toEqual({ mode: "last8", predictedTokens: 747, factsSent: 1 });
    expect(json.windows.map(({ mode }) => mode).join(" ")).toBe(
      "none last2 pairs1 last4 pairs2 last6 pairs3 last8 all",
    );
  });

  test("each figure is what running that mode gives", async () => {
    const { modes } = (await command(`sweep sessions --format json ${PRICES}`)).json;
    const { runs } = await play("sessions", {
      modes: modes.map(({ mode }) => mode),
      prices: "3,0.3,15,3.75",
      minCached: 0,
      conversations: 1000,
    });
    expect(modes).toMatchObject(
      runs.map((run) => ({
        mode: run.mode,
        totalPromptTokens: run.totalPromptTokens,
        factsSent: run.turns.filter((turn) => turn.factsSent).length,
        cost: { withCache: expect.closeTo(run.cost.withCache, 9) },
      })),
    );
  });

  test("recommends nothing when a fact is never said", async () => {
    const cwd = scratch({ "s.yaml": "turns: [One, { user: Who?, recall: [Ann] }]" });
    const { text, code } = await command("sweep s.yaml", { cwd });
    expect(text).toContain("No mode sends the facts for 100% of the checks.");
    expect(text).toContain(
      "Even all misses 1 check, whose facts were never said, first in s.yaml.",
    );
    expect(text).toContain("A stand-in took the place of 1 missing reply line.");
    expect(code).toBe(0);
  });
});

describe("a set", () => {
  test("is tried on a part, but each figure is what running that mode on all of it gives", async () => {
    const cwd = scratch({ "set.jsonl": checkedSet(3) + agentLog(1) });
    const swept = (await command(`sweep set.jsonl --format json ${PRICES}`, { cwd })).json;
    expect(swept.tried).toBeGreaterThan(swept.modes.length);
    expect(swept.recommended).toMatchObject({ asks: 3, factsSent: 3 });
    const names = [...new Set([...swept.frontier.map(({ mode }) => mode), "all"])].join();
    const ran = (await command(`set.jsonl ${names} --format json ${PRICES}`, { cwd })).json;
    expect(ran.modes.slice(0, swept.frontier.length)).toEqual(swept.frontier);
  });

  test("a size that was enough in the trial is raised until it is enough for the whole set", () => {
    const tried = (mode, factsSent, totalPromptTokens) => ({
      mode,
      asks: 9,
      factsSent,
      totalPromptTokens,
    });
    const extent = { messages: 100, promptTokens: 9000, bareTokens: 50 };
    const next = (modes, toBeat = 999) => nextTries(modes, extent, 100, toBeat);
    expect(next([tried("pairs3", 8, 300), tried("none+search4", 7, 200)])).toEqual([
      "pairs6",
      "none+search7",
    ]);
    expect(next([tried("best400", 8, 300), tried("best700", 9, 500)])).toEqual(["best550"]);
    expect(next([tried("pairs3", 8, 300), tried("pairs4", 9, 400)])).toEqual([]);
    expect(next([tried("pairs3", 8, 300)], 300)).toEqual([]);
  });

  test("fits one screen, and neither its page nor any other format holds its text", async () => {
    const cwd = scratch({ "set.jsonl": `${checkedSet(1)}{"messages": "${SECRET}\n` });
    const screen = await command("sweep set.jsonl --prices claude-sonnet-4-5", { cwd });
    expectOneScreen(screen.stdout);
    expect(screen.text).toMatch(/Skipped set.jsonl:2.*Recommended: /);
    for (const args of [
      "sweep set.jsonl --format html",
      "sweep set.jsonl --format json",
      "set.jsonl --format html",
    ]) {
      const { stdout } = await command(args, { cwd });
      expect(stdout).toContain("set.jsonl:2");
      expect(stdout.toLowerCase()).not.toContain(SECRET);
    }
  });

  test("a log takes asks beside its messages, and one with a faulty ask is named", async () => {
    const [first, second, third] = agentLog(3)
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    // Each of the four questions is two turns, so turn 5 is in the last exchange but one.
    first.asks = [{ user: "Where is it?", evidence: [5] }];
    second.asks = [{ user: SECRET, evidence: [9] }];
    const cwd = scratch({
      "log.jsonl": [first, second, third].map((one) => JSON.stringify(one)).join("\n"),
    });
    const { json } = await command("log.jsonl pairs1 pairs2 --format json", { cwd });
    expect(json.modes).toMatchObject([
      { asks: 1, factsSent: 0 },
      { asks: 1, factsSent: 1 },
    ]);
    expect(json.skipped).toEqual([
      { where: "log.jsonl:2", why: expect.stringContaining("from 1 to 8") },
    ]);
  });

  test("with no checks, it shows a few costs and how to add checks, and recommends nothing", async () => {
    const cwd = scratch({ "log.jsonl": agentLog(3) });
    const { stdout, text } = await command("sweep log.jsonl --prices claude-sonnet-4-5", { cwd });
    expectOneScreen(stdout);
    expect(stdout).toMatch(/^all\+mask2 /m);
    expect(text).toMatch(/No mode is recommended.*"asks"/);
    expect(text).toContain("at $3 in, $0.3 cached, $15 out, $3.75 write a million tokens");
    expect(text).not.toContain("outside the sample");
    expect((await command("sweep log.jsonl --sample 1", { cwd })).text).toContain(
      "Any checks outside the sample were not played.",
    );
    const { json } = await command("sweep log.jsonl --format json --min-facts 0 --sample 2", {
      cwd,
    });
    expect(json).toMatchObject({ conversations: 2, sampledFrom: 3, recommended: null });
  });
});
