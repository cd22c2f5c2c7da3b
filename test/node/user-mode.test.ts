import { expect, test } from "vitest";
import { cli, column, scratch } from "../support/cli.ts";

const run = (source: string, name = "mine.mjs") =>
  cli(`ravi --mode ./${name},none --format json`, { cwd: scratch({ [name]: source }) });

test("a TypeScript mode is loaded, and can use size()", async () => {
  const { json, code } = await run(
    `export default async ({ system, history, next }: any, { size }: any) =>
       [{ role: "system", content: system }, ...((await size(next)) < 19 ? history.splice(-2) : []), { ...next }];`,
    "mine.ts",
  );
  // Turns 4 and 5 have questions of 16 and 18 tokens, so they also send 19 + 28 and 16 + 25.
  expect(column(json.runs[0], "promptTokens")).toEqual([55, 60, 54, 98, 94]);
  expect([json.runs[0].check, code]).toEqual(["exact", 0]);
});

test.each([
  ['export default () => {\n throw new Error("oops") }', "threw at line 2: oops"],
  ["export default () => []", "returned no messages"],
  ["export default () => {}", "returned no messages"],
  ["export default () => new Promise(() => {})", "never returned"],
  [
    "export default ({ system, next }) => [system, next]",
    "item 1 of what the mode returned is not a message",
  ],
  ['export default ({ next }) => { next.content = "x"; return [next] }', "read only"],
  [
    "export default async ({ next }, { size }) => { await size(next); for (;;); }",
    "Does a loop never end?",
  ],
  [
    "export default ({ history }, { summarize }) => summarize(7)",
    "summarize() takes a list of messages",
  ],
])("%j ends its own mode with a clear error", async (source, expected) => {
  const { json, stderr, code } = await run(source);
  expect(stderr).toContain(expected);
  expect(stderr).not.toMatch(/\n\s+at /);
  expect([json.runs[1].totalPromptTokens, code]).toEqual([273, 2]);
});

test.each([
  ["export const mode = 1", "default export"],
  ["export default (", "Cannot load ./mine.mjs"],
])("%j is refused before the run", async (source, expected) => {
  expect(await run(source)).toMatchObject({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining(expected),
  });
});

test("what a mode prints goes to stderr, clear of the results", async () => {
  const { json, stderr } = await run('export default ({ next }) => (console.log("seen"), [next])');
  expect([json.status, stderr.match(/seen/g).length]).toEqual(["complete", 5]);
});
