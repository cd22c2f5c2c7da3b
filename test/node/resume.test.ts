import { appendFileSync, existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, scratch } from "../support/cli.ts";
import { command } from "../support/command.ts";
import { fakeOllama } from "../support/fake-ollama.ts";

const SCENARIO = "turns: [One, Two, Three, Four, Five]";
const counts = ({ runs }) =>
  runs.map((run) => [
    run.mode,
    run.check,
    run.summaryTokens,
    run.turns.map((t) => [t.promptTokens, t.reply]),
  ]);

/** Stops the run while the server holds its Nth request. */
async function stopped(how: NodeJS.Signals | "server", args = "s.yaml all", at = 3, files = {}) {
  const cwd = scratch({ "s.yaml": SCENARIO, ...files });
  const server = await fakeOllama({
    chat(_body, _response, turn) {
      if (turn !== at) return;
      if (how === "server") server.stop();
      else running.child.kill(how);
      return "handled";
    },
  });
  // Only a process of its own can be sent a signal.
  const running = (how === "server" ? command : cli)(`${args} --host ${server.url}`, { cwd });
  return await running;
}

test.each([
  ["SIGKILL", null],
  ["SIGINT", 130],
  ["server", 1],
] as const)(
  "after %s at turn 3, two turns are on disk and --resume asks only for the rest",
  async (how, exit) => {
    const { cwd, code, stderr } = await stopped(how);
    if (process.platform !== "win32") expect(code).toBe(exit);
    expect(stderr).not.toMatch(/\n\s+at /);
    const saved = (await command("show --format json", { cwd })).json;
    expect(saved.runs[0].turns.filter(({ reply }) => reply)).toHaveLength(2);

    const server = await fakeOllama();
    const resumed = await command(`s.yaml all --resume --host ${server.url} --format json`, {
      cwd,
    });
    expect(server.turns()).toHaveLength(3);
    const unbroken = await command(`s.yaml all --host ${server.url} --format json`, { cwd });
    expect(counts(resumed.json)).toEqual(counts(unbroken.json));
    expect([resumed.json.status, resumed.code]).toEqual(["complete", 0]);
  },
);

test("a running summary, and a line cut off mid-write, survive a resume", async () => {
  const args = "s.yaml pairs1+summary none --turns 4";
  const { cwd } = await stopped("SIGKILL", args, 6);
  const [name] = readdirSync(join(cwd, "results")).filter((file) => file.endsWith(".jsonl"));
  appendFileSync(join(cwd, "results", name), '{"type":"turn","play":0,"tu');

  const server = await fakeOllama();
  await command(`--resume results/${name} --host ${server.url}`, { cwd });
  const resumed = await command(`show ${name} --format json`, { cwd });
  const unbroken = await command(`${args} --host ${server.url} --format json`, { cwd });
  expect(counts(resumed.json)).toEqual(counts(unbroken.json));
});

test("--resume refuses a changed scenario, model or setting", async () => {
  const { cwd } = await stopped("SIGKILL");
  const server = await fakeOllama({ models: [{ name: "llama3.2:1b", digest: "other" }] });
  const refusal = async (args: string) => {
    const { code, stderr } = await command(`${args} --resume --host ${server.url}`, { cwd });
    expect(code).toBe(2);
    return stderr;
  };
  expect(await refusal("s.yaml")).toContain("the model llama3.2:1b has changed");
  expect(await refusal("s.yaml --model x")).toContain("--model has changed");
  expect(await refusal("s.yaml --num-ctx 99")).toContain("--num-ctx has changed");
  writeFileSync(join(cwd, "s.yaml"), SCENARIO.replace("Four", "4"));
  expect(await refusal("s.yaml")).toContain("the scenario s.yaml has changed");
  expect(server.chats).toEqual([]);
});

test("a saved run never chooses code to load", async () => {
  const { cwd } = await stopped("SIGKILL", "s.yaml ./m.mjs", 3, {
    "m.mjs": "export default ({ next }) => [next]",
  });
  writeFileSync(
    join(cwd, "m.mjs"),
    'import fs from "node:fs"; fs.writeFileSync("ran", ""); export default ({ next }) => [next]',
  );
  const { url } = await fakeOllama();
  expect((await command("show", { cwd })).code).toBe(0);
  expect((await command(`--resume --host ${url}`, { cwd })).stderr).toContain("--mode ./m.mjs");
  expect(existsSync(join(cwd, "ran"))).toBe(false);
  expect((await command(`--resume --mode ./m.mjs --host ${url}`, { cwd })).code).toBe(0);
});

test("with several --system, --resume keeps, finishes or starts each run", async () => {
  const args = "s.yaml all --system A --system B --system C";
  const { cwd } = await stopped("SIGKILL", args, 8);
  const server = await fakeOllama();
  const { json } = await command(`${args} --resume --host ${server.url} --format json`, { cwd });
  expect(
    server
      .turns()
      .map(({ messages }) => messages[0].content)
      .join(""),
  ).toBe("BBBCCCCC");
  expect(json.runs.map(({ system, complete }) => [system, complete])).toEqual([
    ["A", true],
    ["B", true],
    ["C", true],
  ]);
});
