import { expect, onTestFinished, test, vi } from "vitest";
import { cli, column, scratch } from "../support/cli.ts";
import { command } from "../support/command.ts";

const run = (source: string, name = "mine.mjs", start = command) =>
  start(`ravi --mode ./${name},none --format json`, { cwd: scratch({ [name]: source }) });

function expectOwnFailure({ json, stderr, code }, expected: string) {
  expect(stderr).toContain(expected);
  expect(stderr).not.toMatch(/\n\s+at /);
  expect([json.runs[1].totalPromptTokens, code]).toEqual([273, 2]);
}

test("a TypeScript mode is loaded, and can use size()", async () => {
  const { json, code } = await run(
    `export default async ({ system, history, next }: any, { size }: any) =>
       [{ role: "system", content: system }, ...((await size(next)) < 19 ? history.splice(-2) : []), { ...next }];`,
    "mine.ts",
    cli,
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
    "export default ({ history }, { summarize }) => summarize(7)",
    "summarize() takes a list of messages",
  ],
])("%j ends its own mode with a clear error", async (source, expected) => {
  expectOwnFailure(await run(source), expected);
});

test("a loop that never ends is stopped, and ends only its own mode", async () => {
  // The watchdog's ten seconds pass in a moment, but only once the loop has begun.
  const realInterval = setInterval;
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  let isLooping = false;
  const tick = () => isLooping && vi.isFakeTimers() && vi.advanceTimersByTime(10_000);
  const clock = realInterval(tick, 10);
  onTestFinished(() => {
    vi.useRealTimers();
    clearInterval(clock);
  });
  const outcome = await run(
    'export default async ({ next }, { size }) => { await size(next); console.log("go"); for (;;); }',
    "mine.mjs",
    (args, options) =>
      command(args, { ...options, onStderr: (text) => (isLooping ||= text === "go\n") }),
  );
  expectOwnFailure(outcome, "Does a loop never end?");
});

test.each([
  ["export const mode = 1", "default export"],
  ["export default (", "Cannot load ./mine.mjs"],
  ["// Mine.\n\ndef mode(history):\n  return history", "Cannot load ./mine.mjs at line 3: "],
  ["export default () => {\n  const most: number = 1;\n}", "Cannot load ./mine.mjs at line 2: "],
])("%j is refused before the run", async (source, expected) => {
  expect(await run(source)).toMatchObject({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining(expected),
  });
});

test("what a mode prints goes to stderr, clear of the results", async () => {
  const { json, stderr } = await run(
    'export default ({ next }) => (console.log("seen"), [next])',
    "mine.mjs",
    cli,
  );
  expect([json.status, stderr.match(/seen/g).length]).toEqual(["complete", 5]);
});
