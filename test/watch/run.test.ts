import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { scratch } from "../support/cli.ts";
import { command } from "../support/command.ts";

/** A chat loop with Ravi's system text. `each` runs after every reply. */
const program = (each = "", last = "") => `
  import { createInterface } from "node:readline";
  const system = "You work on an IT help desk. Answer each question in two sentences.";
  const messages = [{ role: "system", content: system }];
  for await (const content of createInterface({ input: process.stdin })) {
    messages.push({ role: "user", content });
    const body = JSON.stringify({ model: "m", messages, stream: false });
    const response = await fetch(process.env.OLLAMA_HOST + "/api/chat", { method: "POST", body });
    messages.push((await response.json()).message);
    console.log("Bot:", messages.at(-1).content);
    ${each}
  }
  ${last}`;

function watch(source: string, words: string, options = {}) {
  const cwd = scratch({ "mé folder/chat.mjs": source });
  const run = `"${process.execPath}" "${join("mé folder", "chat.mjs")}"`;
  const args = `watch ${words} --provider scripted --port 0 --run`.split(/ +/);
  return command([...args, run], { cwd, ...options });
}

const isRunning = (pid: number) => {
  try {
    return process.kill(pid, 0) && !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
};

test("a scenario's lines are typed in, and the saved run works with the other commands", async () => {
  const { code, stdout, text, cwd } = await watch(program(), "ravi");
  expect(code).toBe(0);
  expect(stdout).toMatch(/^Request +5 +10 messages +246 prompt tokens +767 in all$/m);
  expect(text).toContain("Your program sent 767 prompt tokens in 5 requests. It works as all");

  expect((await command("show --mode pairs3", { cwd })).text).toContain("pairs3 723 94% no");
  const { json } = await command("compare watch --mode pairs3 --format json", { cwd });
  expect([json.matches[0], json.predicted[0].predictedTokens]).toEqual(["all", 723]);
  expect((await command("show --turn 2", { cwd })).text).toContain("4 messages sent and 0 dropped");

  await command("show --out mine.yaml", { cwd });
  const frozen = await command("mine.yaml pairs3 --provider scripted --format json", { cwd });
  expect(frozen.json.runs[0].totalPromptTokens).toBe(723);
  await command("ravi last4 --provider scripted", { cwd });
  expect((await command("compare watch ravi", { cwd })).text).toContain("Total 767 554");
});

test("with no scenario, the program has our input, and its output is shown as text", async () => {
  const source = program('console.log("\\x1b]0;title\\x07\\b");');
  const { code, stdout } = await watch(source, "", { input: "Hi\nAgain\n" });
  expect(code).toBe(0);
  expect(stdout).toContain("Bot: This is scripted reply 2. No model ran.");
  expect(stdout).toMatch(/^Request +2 +4 messages/m);
  expect(stdout).not.toMatch(/[^\P{Cc}\n]/u);
});

test("a program that crashes is quoted, and what it had asked is kept", async () => {
  const crash = 'if (messages.length > 3) { console.error("KeyError: 7"); process.exit(3); }';
  const { code, stderr, json } = await watch(program(crash), "ravi --format json");
  expect([code, json.status, json.runs[0].totalPromptTokens]).toEqual([1, "failed", 159]);
  expect(stderr).toContain("The program crashed (exit code 3) before it asked line 3 of 5.");
  expect(stderr).toContain("  | KeyError: 7");
});

test("an error at the end of its input is how most loops end, and is no crash", async () => {
  expect((await watch(program("", "throw new Error('EOF')"), "ravi")).code).toBe(0);
});

test.each(["ravi", ""])("a program that never asks is stopped, given %j", async (scenario) => {
  const idle = "console.log(process.pid); setInterval(() => {}, 1000);";
  const { code, stderr, cwd } = await watch(idle, `${scenario} --timeout 1`);
  expect(stderr).toMatch(/1 second, so it was stopped. No request came to http:/);
  expect([code, readdirSync(join(cwd, "results"))]).toEqual([1, []]);
  await expect.poll(() => isRunning(Number(/\| (\d+)/.exec(stderr)[1]))).toBe(false);
});

test.each([
  ["idles", "setInterval(() => {}, 1000)"],
  [
    "asks for ever",
    `for (const body = JSON.stringify({ model: "m", messages }); ; )
       await (await fetch(process.env.OLLAMA_HOST + "/api/chat", { method: "POST", body })).text()`,
  ],
])("a program that %s after its input has ended is stopped", async (_, last) => {
  const { code, stderr, stdout } = await watch(program("", last), "ravi --timeout 2");
  expect([code, stdout]).toEqual([1, expect.stringContaining("767 in all")]);
  expect(stderr).toContain("The program did not end when its input did, so it was stopped.");
});

test("a command that does not exist is quoted in the shell's words", async () => {
  const { code, stderr } = await command(
    "watch ravi --provider scripted --port 0 --run no-such-one",
  );
  expect([code, stderr]).toEqual([
    1,
    expect.stringMatching(/before it asked line 1[^]*no-such-one/),
  ]);
});

test("side calls do not hide a crash", async () => {
  const each = `await fetch(process.env.OLLAMA_HOST + "/api/embed", { method: "POST" });
    if (messages.length > 6) process.exit(1);`;
  const { code, stderr } = await watch(program(each), "ravi");
  expect([code, stderr]).toEqual([1, expect.stringContaining("before it asked line 4 of 5")]);
});

test("a program that rewords every line is waited for only on the first", async () => {
  const timers = vi.spyOn(globalThis, "setTimeout");
  const source = program().replace('"user", content', '"user", content: `Line ${messages.length}`');
  const { code, json } = await watch(source, "ravi --format json");
  const waits = timers.mock.calls.filter(([, delayMs]) => delayMs === 1000);
  expect([code, json.runs[0].turns.length, waits.length]).toEqual([0, 5, 1]);
});

test("a program that is refused again and again is stopped", async () => {
  const source = 'for (;;) await (await fetch(process.env.OLLAMA_HOST + "/api/nothing")).text()';
  expect((await watch(source, "")).stderr).toContain("kept asking though it was refused");
});

test("a watch that cannot be saved is still shown", async () => {
  const source = `(await import("node:fs")).rmdirSync("results"); ${program()}`;
  const { code, stderr, text } = await watch(source, "ravi");
  expect([code, text]).toEqual([1, expect.stringContaining("It works as all")]);
  expect(stderr).toContain("This watch will be shown, but not saved.");
});

test("a program with a list for each user can tell whose line is typed", async () => {
  const source = `import { createInterface } from "node:readline";
    const [sessions, lists] = [JSON.parse(process.env.HISTORY_LAB_SESSIONS), {}];
    for await (const content of createInterface({ input: process.stdin })) {
      const messages = (lists[sessions.shift()] ??= []);
      messages.push({ role: "user", content });
      const body = JSON.stringify({ model: "m", messages, stream: false });
      const response = await fetch(process.env.OLLAMA_HOST + "/api/chat", { method: "POST", body });
      messages.push((await response.json()).message);
    }`;
  const { json } = await watch(source, "sessions --format json");
  expect([json.matches[0], json.faults]).toEqual(["all", []]);
});
