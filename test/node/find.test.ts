import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { findRun } from "../../src/node/runs/find.ts";
import { scratch } from "../support/cli.ts";
import { command } from "../support/command.ts";
import { play } from "../support/play.ts";

const scenario = (recall: string) =>
  `turns: [I am Ada of Leeds., { user: Who am I?, recall: ${recall} }]`;

/** Two files of one name, which differ only in a check, and a run of each. */
async function twoRuns() {
  const cwd = scratch({ "pa/y.yaml": scenario("Ada"), "pb/y.yaml": scenario("Leeds") });
  const results = join(cwd, "results");
  const [a, b] = ["pa", "pb"].map((folder) => join(cwd, folder, "y.yaml"));
  const ofA = await play(a, { results, modes: ["none", "all"] });
  const ofB = await play(b, { results, modes: ["all", "last4"] });
  const notices: string[] = [];
  const find = (name: string) => findRun(name, results, (text) => notices.push(text)).file;
  return { cwd, results, a, b, ofA: ofA.file, ofB: ofB.file, find, notices };
}

test("a run belongs to its scenario's content, checks included", async () => {
  const { cwd, a, b, ofA, ofB, find, notices } = await twoRuns();
  expect([find(a), find(b), notices]).toEqual([ofA, ofB, []]);
  const { json } = await command("compare pa/y.yaml --format json", { cwd });
  expect(json.runs.map(({ mode }) => mode)).toEqual(["none", "all"]);
});

test("a bare name stands for the text of its newest run, and says so", async () => {
  const { cwd } = await twoRuns();
  const { json, stderr } = await command("compare y --format json", { cwd });
  expect(json.runs.map(({ mode }) => mode)).toEqual(["all", "last4"]);
  expect(stderr).toContain("more than one text");
});

test("a file that was edited has no run yet, and the old one is named", async () => {
  const { a, find } = await twoRuns();
  writeFileSync(a, scenario("Zed"));
  expect(() => find(a)).toThrow(/No saved run is of .*y.yaml as it is now.*: \d+-\d+_y_scripted/);
});

test("a later run of fewer turns does not hide the whole one", async () => {
  const { cwd, results, a, ofA, find, notices } = await twoRuns();
  await play(a, { results, modes: ["all"], turns: 1 });
  expect([find(a), notices]).toEqual([ofA, [expect.stringContaining("A later one used --turns")]]);
  const { json } = await command("compare pa/y.yaml --format json", { cwd });
  expect(json.runs.map(({ turns }) => turns.length)).toEqual([2, 2]);
});
