// Each run here was saved by the first release. Beside it is the JSON report that release printed.
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readRun as openRun, runScenario } from "../../src/index.ts";
import { readRun } from "../../src/node/runs/read.ts";
import { turnReport } from "../../src/report/inspect.ts";
import { rawReport } from "../../src/report/raw.ts";
import { runsReport } from "../../src/report/runs.ts";
import { column, scratch } from "../support/cli.ts";
import { fakeOllama } from "../support/fake-ollama.ts";
import { comparisonOf, play } from "../support/play.ts";

const fixture = (name: string) => join(import.meta.dirname, "..", "fixtures", "v1", name);

test.each(["chat", "summary", "own-mode", "sessions", "repeats", "overflow", "unfinished"])(
  "the run %s opens whole",
  async (name) => {
    const run = { ...readRun(fixture(`${name}.jsonl`)), file: `${name}.jsonl` };
    const { json } = runsReport(await comparisonOf(run));
    expect(json).toMatchObject(JSON.parse(readFileSync(fixture(`${name}.report.json`), "utf8")));
  },
);

test("what each turn sent comes back, with the request's fields", () => {
  const own = readRun(fixture("own-mode.jsonl"));
  const { messages } = turnReport(own, own.plays[1], 2).json;
  expect(messages.slice(1).map(({ status, content }) => [status, content.slice(0, 21)])).toEqual([
    ["sent", "Hello, I'm Ravi and I"],
    ["sent", "Hello Ravi, good to "],
    ["dropped", "Hello Ravi, good to h"],
    ["sent", "The core switch here "],
  ]);
  const chat = readRun(fixture("chat.jsonl"));
  expect(rawReport(chat, chat.plays[0], 4).json.request).toMatchObject({
    options: { num_predict: 16 },
    messages: [
      "Brief.",
      "My name is Ada.",
      "I keep bees.",
      "What do I keep?",
      "What is my name?",
    ].map((content) => ({ content })),
  });
});

test("an unfinished run resumes as if unbroken, and its old lines are left as they were", async () => {
  const results = scratch({ "talk.txt": "One\nTwo\nThree\nFour\nFive\n" });
  const file = join(results, "old.jsonl");
  copyFileSync(fixture("unfinished.jsonl"), file);
  const server = await fakeOllama();
  await runScenario(join(results, "talk.txt"), { resume: true, results, host: server.url });
  // Turn 4 and 5 with a summary each, and four turns of none, which shares the first.
  expect(server.turns()).toHaveLength(8);

  const modes = ["pairs1+summary", "none"];
  const unbroken = await play(join(results, "talk.txt"), { modes, host: server.url });
  const figures = ({ runs }) =>
    runs.map((run) =>
      ["promptTokens", "summaryTokens", "reply", "check"].map((f) => column(run, f)),
    );
  expect(figures(openRun(file))).toEqual(figures(unbroken));
  expect(readFileSync(file, "utf8")).toContain(readFileSync(fixture("unfinished.jsonl"), "utf8"));
});
