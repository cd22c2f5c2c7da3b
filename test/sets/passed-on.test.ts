// What the reader of a set's report is told, and is not told, without having run it.
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { runSet } from "../../src/index.ts";
import { scratch } from "../support/cli.ts";
import { command } from "../support/command.ts";
import { logOf } from "./support.ts";

const DAMAGED = `${logOf(2, 3)}{"messages": [\n`;

test.each([[[]], [["sweep"]]])("the page of %j names no folder above the set", async (verb) => {
  const home = scratch({ "logs.jsonl": DAMAGED });
  const { stdout } = await command([...verb, join(home, "logs.jsonl"), "--format", "html"]);
  expect(stdout).toContain("Skipped logs.jsonl:3:");
  expect(stdout).not.toContain(basename(home));
});

test("a folder's page gives places from that folder, and a mode by its file's name", async () => {
  const [set, home] = [scratch({ "a.jsonl": DAMAGED }), scratch()];
  writeFileSync(join(home, "mine.mjs"), "export default ({ next }) => [next];");
  const { stdout } = await command([set, "all", join(home, "mine.mjs"), "--format", "html"]);
  expect(stdout).toContain("Skipped a.jsonl:3:");
  expect(stdout).toContain("mine");
  expect(stdout).not.toContain(basename(home));

  const [out, results] = [join(scratch(), "page.html"), scratch()];
  await runSet(set, { modes: ["all", join(home, "mine.mjs")], out, results });
  expect(readFileSync(out, "utf8")).not.toContain(basename(home));
});

test.each(["a.jsonl", "sweep a.jsonl", "a.jsonl --format html"])(
  "%s says that a cache with no times is a best case",
  async (args) => {
    const timed = logOf(2, 3).replaceAll('"role"', '"time":1767268800,"role"');
    const screenOf = async (log) =>
      (await command(`${args} --prices 3,1,9`, { cwd: scratch({ "a.jsonl": log }) })).stdout;
    expect(await screenOf(logOf(2, 3))).toMatch(/is\s+a\s+best\s+case/);
    expect(await screenOf(timed)).not.toMatch(/best\s+case/);
  },
);

test("with no model and no --num-ctx, a set says that it has no context limit", async () => {
  const cwd = scratch({ "a.jsonl": logOf(2, 400) });
  const { json, code } = await command("a.jsonl all --format json", { cwd });
  expect(json.longestPromptTokens).toBeGreaterThan(4096);
  expect([code, json.server.takesNumCtx]).toEqual([0, false]);
});
