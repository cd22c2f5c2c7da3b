import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readRun, runScenario } from "../../src/index.ts";
import { message } from "../../src/message.ts";
import { parseRun } from "../../src/store/read.ts";
import { fromSpans, toSpans } from "../../src/store/spans.ts";
import { cli, column, scratch } from "../support/cli.ts";
import { fakeOllama } from "../support/fake-ollama.ts";

const VERSION_1 = join(import.meta.dirname, "..", "fixtures", "run-v1.jsonl");

test("a run saved in format version 1 opens whole", () => {
  const { status, server, runs } = readRun(VERSION_1);
  expect([status, server.model]).toEqual(["complete", "smollm2:360m"]);
  expect(runs.map(({ mode, check }) => `${mode} ${check}`)).toEqual([
    "none exact",
    "all exact",
    "user-only unchecked",
    "pairs1+summary exact",
  ]);
  expect(column(runs[0], "promptTokens")).toEqual([45, 52, 43, 41, 42]);
  expect(column(runs[1], "reply")[4]).toContain("Ravi");
  expect(column(runs[2], "messagesSent")).toEqual([2, 3, 4, 5, 6]);
  expect(column(runs[3], "summaryTokens").map(Boolean)).toEqual([false, false, true, true, true]);
});

test("a newer format version is refused by name", () => {
  expect(() => parseRun('{"formatVersion":2}\n', "r.jsonl")).toThrow(
    /r.jsonl has format version 2.*Update/,
  );
});

test("a run cut off anywhere keeps every whole turn", () => {
  const source = readFileSync(VERSION_1, "utf8");
  fc.assert(
    fc.property(
      fc.integer({ min: source.indexOf('{"type":"turn"'), max: source.length - 2 }),
      (length) => {
        const cut = source.slice(0, length);
        const whole = source.slice(0, length + 1).match(/^\{"type":"turn".*\n/gm) ?? [];
        const run = parseRun(cut, "r.jsonl");
        expect([run.status, run.plays.flatMap(({ turns }) => turns).length]).toEqual([
          "unfinished",
          whole.length,
        ]);
      },
    ),
    { seed: 3940 },
  );
});

test("damage in the middle is named by its line", () => {
  const lines = readFileSync(VERSION_1, "utf8").split("\n");
  expect(() => parseRun(lines.with(3, "junk").join("\n"), "r.jsonl")).toThrow(
    "r.jsonl:4: this line is damaged",
  );
  expect(() => parseRun(lines.toSpliced(3, 1).join("\n"), "r.jsonl")).toThrow(
    "r.jsonl:4: this line is damaged",
  );
});

test("any list of messages survives being saved as ranges", () => {
  const stored = Array.from({ length: 9 }, (_, at) =>
    message(at % 2 ? "assistant" : "user", `${at % 4}`),
  );
  const items = fc.oneof(
    fc.constantFrom(...stored),
    fc.string().map((text) => message("user", text)),
  );
  fc.assert(
    fc.property(
      fc.array(items),
      (sent) => void expect(fromSpans(toSpans(sent, stored), stored)).toEqual(sent),
    ),
    { seed: 3940 },
  );
});

test("a file grows with the turns, not with their square", async () => {
  const bytes = async (turns: number) => {
    const results = scratch({ "s.txt": "Same again.\n".repeat(turns) });
    const options = {
      provider: "scripted" as const,
      modes: ["all", "user-only"],
      numCtx: 99_999,
      results,
    };
    return statSync((await runScenario(join(results, "s.txt"), options)).file).size;
  };
  expect((await bytes(400)) / (await bytes(40))).toBeLessThan(10.5);
});

test("runs at once get files of their own, with names that Windows accepts", async () => {
  const cwd = scratch();
  const { url } = await fakeOllama({ models: [{ name: "hf.co/a/b:Q4", digest: "d" }] });
  await Promise.all([1, 2, 3, 4].map(() => cli(`ada --model hf.co/a/b:Q4 --host ${url}`, { cwd })));
  const names = readdirSync(join(cwd, "results")).filter((name) => name.endsWith(".jsonl"));
  expect(names).toEqual(Array(4).fill(expect.stringMatching(/^[\w.-]+$/)));
  expect(names.map((name) => readRun(join(cwd, "results", name)).status)).toEqual(
    Array(4).fill("complete"),
  );
});

test("list skips a file that is not a run, and says so", async () => {
  const cwd = scratch({
    "results/junk.jsonl": "hello",
    "results/good.jsonl": readFileSync(VERSION_1),
  });
  const { json, stderr, code } = await cli("list --format json", { cwd });
  expect([json.runs.map(({ id }) => id), code]).toEqual([["good"], 0]);
  expect(stderr).toContain("junk.jsonl is not a saved run");
});
