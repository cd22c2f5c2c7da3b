import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { fakeService, savedText, SERVICES } from "../../providers/fake-service.ts";
import { cli, column, scratch } from "../../support/cli.ts";
import { command } from "../../support/command.ts";
import { fakeOllama } from "../../support/fake-ollama.ts";
import type { Fault } from "../../support/fake-ollama.ts";
import { savedIn } from "../../support/play.ts";

async function chatServer(fault?: Fault, files?: Record<string, string>) {
  const server = await fakeOllama(fault);
  const cwd = scratch(files);
  const run = (args: string, input?: string) => command(args, { cwd, input });
  return {
    ...server,
    cwd,
    run,
    chat: (lines: string[], args = "") =>
      run(`chat ${args} --host ${server.url}`.replace(/ +/g, " "), lines.join("\n")),
    sent: () => server.turns().map(({ messages }) => messages.map(({ content }) => content)),
  };
}

test("each reply is followed by what it cost", async () => {
  const { url, cwd, run, chats } = await chatServer();
  const input = ["I am Ada.", "", "  ", "Who am I?"].join("\n");
  const { code, stdout, stderr } = await cli(`chat --host ${url}`, { cwd, input });
  expect(code).toBe(0);
  expect(stdout.replace(/[\d.]+ s$/gm, "T")).toBe(`You: I am Ada.
Model: Reply to 1.
1 message sent · 10 prompt tokens · 10 so far · T

You: Who am I?
Model: Reply to 3.
3 messages sent · 24 prompt tokens · 34 so far · T

2 turns took 34 prompt tokens. Formula check: exact.
`);
  expect(stderr).toMatch(/Saving in results.\S+\.jsonl/);
  // No probe comes between the turns.
  expect(chats.slice(0, 3).map(({ options }) => options.num_predict)).toEqual([256, 256, 1]);
  expect((await run("show --format json")).json).toMatchObject({
    status: "complete",
    runs: [{ totalPromptTokens: 34, check: "exact" }],
  });
});

test.each(["quit", " Quit ", "EXIT\r", "/quit"])("%j ends it", async (word) => {
  const { chat, sent } = await chatServer();
  expect((await chat(["Hello", word, "Too late"])).code).toBe(0);
  expect(sent()).toEqual([["Hello"]]);
});

test("a scenario gives its system message, and none of its turns", async () => {
  const { chat, sent } = await chatServer();
  await chat(["Hello"], "persona --var topic=recursion");
  expect(sent()).toEqual([[expect.stringContaining("teaching recursion."), "Hello"]]);
});

test("a count that the server leaves out is unknown, and so is the total", async () => {
  const { chat } = await chatServer({
    chat: (_, __, turn) => (turn === 1 ? { prompt_eval_count: undefined } : {}),
  });
  const { code, stdout } = await chat(["One", "Two"]);
  expect(stdout).toMatch(/\? prompt tokens · \? so far[^]*20 prompt tokens · \? so far/);
  expect(code).toBe(1);
});

describe("the history", () => {
  test.each([
    [500, '{"error":"Out of memory"}', "Out of memory"],
    [400, '{"error":"the input exceeds the context length"}', "/mode pairs2"],
    [200, '{"message":{"content":"Half a"}}\n', "broke off"],
    [200, '{"done":true}\n', "wrote an empty reply"],
  ])("is as it was after HTTP %i, %s", async (status, body, said) => {
    const { chat, sent, cwd } = await chatServer({
      chat: (_, response, turn) =>
        turn === 2
          ? response.writeHead(status, { "x-should-retry": "false" }).end(body) && "handled"
          : {},
    });
    const { code, stderr } = await chat(["One", "Lost", "Three"]);
    expect(code).toBe(1);
    expect(stderr).toContain(said);
    expect(sent()[2]).toEqual(["One", "Reply to 1.", "Three"]);
    expect(savedText(cwd)).not.toMatch(/Lost|Half/);
  });

  test.each(SERVICES)("takes a reply once after a retry on %s", async (provider) => {
    const { flags, calls } = await fakeService(({ response, pieces }, number) => {
      if (number === 1) response.write(pieces[0], () => response.destroy());
    });
    const { code, stdout, stderr } = await command(`chat ${flags(provider)}`, {
      input: "One\nTwo",
    });
    expect(code).toBe(0);
    expect(stdout).toContain("[not answered]\nModel: Reply number 2.\n");
    expect(stderr).toContain("Each message takes one request");
    expect(calls[2]!.body.messages.map(({ content }) => content)).toEqual([
      "One",
      "Reply number 2.",
      "Two",
    ]);
  });

  test("holds no thinking, and the screen no escapes", async () => {
    const { chat, sent } = await chatServer({
      chat: () => ({ content: "<think>Hm</think>\x1b[2JHi" }),
    });
    const { stdout } = await chat(["One", "Two", "/history"]);
    expect(sent()[1]).toEqual(["One", "\x1b[2JHi", "Two"]);
    expect(stdout).not.toContain("\x1b");
    expect(stdout).not.toContain("Hm");
  });
});

describe("commands", () => {
  test("/mode changes what is sent, and not what is stored", async () => {
    const { chat, sent, run } = await chatServer();
    const { stdout } = await chat([
      "A",
      "/mode none",
      "B",
      "/mode last2",
      "/history",
      "/MODE all",
      "C",
    ]);
    expect(sent()).toEqual([["A"], ["B"], ["A", "Reply to 1.", "B", "Reply to 1.", "C"]]);
    expect(stdout).toContain(`drop  user       A
drop  assistant  Reply to 1.
drop  user       B
send  assistant  Reply to 1.
send  user       (your next message)

4 messages stored. Under last2, the next request would send 2.`);
    expect(column((await run("show --format json")).json.runs[0], "messagesSent")).toEqual([
      1, 1, 5,
    ]);
  });

  test("a summary is counted, and /history writes none", async () => {
    const { chat, sent } = await chatServer({
      chat: (_, __, turn) => (turn === 2 ? { prompt_eval_count: 28 } : {}),
    });
    const { stdout } = await chat(["A", "/history", "B"], "--mode none+summary");
    expect(sent()).toHaveLength(3);
    expect(sent()[2]).toEqual(["Summary of the earlier conversation: Reply to 1.", "B"]);
    expect(stdout).toContain("20 prompt tokens + 28 to summarize · 56 so far");
  });

  test("a token budget is kept", async () => {
    const { chat, sent } = await chatServer();
    await chat(["A", "B", "C"], "--mode tokens20");
    expect(sent()[2]).toEqual(["B", "Reply to 3.", "C"]);
  });

  test.each([
    ["/histroy", 'Did you mean "/history"?'],
    ["/mode lats4", "is not a mode"],
    ["/mode last4+facts", "no facts to pin"],
    ["/save", "/save talk.yaml"],
    ["/save talk.txt", "/save talk.yaml"],
    ["/save nowhere/talk.yaml", "its folder does not exist"],
    ["/save mine", "add --overwrite"],
    ["x".repeat(100_001), "Send a shorter one"],
  ])("bad line %# is refused, and the chat goes on", async (line, said) => {
    const { chat, sent, cwd } = await chatServer({}, { "mine.yaml": "mine" });
    const { code, stderr } = await chat(["A", line, "/usr/bin is what?"]);
    expect(code).toBe(2);
    expect(stderr).toContain(said);
    expect(sent()).toEqual([["A"], ["A", "Reply to 1.", "/usr/bin is what?"]]);
    expect(readFileSync(join(cwd, "mine.yaml"), "utf8")).toBe("mine");
  });

  test("/save writes a scenario that sends the same prompts", async () => {
    const { chat, run, url, chats } = await chatServer({
      chat: () => ({ content: 'a: "b"\n# {c}' }),
    });
    await chat(["Flat #12: {topic}", "007", '/save "my talk"'], "persona");
    const spoken = chats.splice(0).slice(0, 2);
    const { cwd } = await run("list");
    expect((await command(["my talk.yaml", "all", "--replay", "--host", url], { cwd })).code).toBe(
      0,
    );
    expect(chats.slice(0, 2).map(({ messages }) => messages)).toEqual(
      spoken.map(({ messages }) => messages),
    );
  });
});

describe("--resume", () => {
  test("carries on with the history, the mode and the total", async () => {
    const { chat, sent, cwd } = await chatServer();
    await chat(["A", "/mode pairs1", "B"], "--system Sys");
    await chat(["quit"]);
    const { stdout } = await chat(["C"], "--resume");
    expect(sent()[2]).toEqual(["Sys", "B", "Reply to 4.", "C"]);
    expect(stdout).toContain("25 prompt tokens · 63 so far");
    expect(savedIn(cwd)).toHaveLength(1);
  });

  test("carries on after a kill in the middle of a reply", async () => {
    const server = await fakeOllama({
      chat: (_, __, turn) => (turn === 2 ? (first.child.kill("SIGKILL"), "handled") : {}),
    });
    const first = cli(`chat --host ${server.url}`, { input: "A\nLost" });
    const { cwd } = await first;
    await command(`chat --resume --host ${server.url}`, { cwd, input: "B" });
    expect(server.turns()[2]!.messages.map(({ content }) => content)).toEqual([
      "A",
      "Reply to 1.",
      "B",
    ]);
  });

  test("loads a mode file only when it is named again", async () => {
    const mine = `import fs from "node:fs"; fs.writeFileSync("loaded", ""); export default ({ next }) => [next];`;
    const { chat, cwd, sent } = await chatServer({}, { "mine.mjs": mine });
    await chat(["A", "/mode ./mine.mjs", "B"]);
    rmSync(join(cwd, "loaded"));
    const { code, stderr } = await chat(["C"], "--resume");
    expect([code, existsSync(join(cwd, "loaded"))]).toEqual([2, false]);
    expect(stderr).toContain("--mode ./mine.mjs");
    await chat(["C"], "--resume --mode ./mine.mjs");
    expect(sent()).toEqual([["A"], ["B"], ["C"]]);
  });

  test("refuses another system message, other weights, and having nothing to resume", async () => {
    const models = [{ name: "llama3.2:1b", digest: "old" }];
    const { chat, sent } = await chatServer({ models });
    expect((await chat(["A"], "--resume")).stderr).toContain("nothing to resume");
    await chat(["A"]);
    expect((await chat(["B"], "--resume --system New")).stderr).toContain("--system has changed");
    models[0]!.digest = "new";
    expect((await chat(["B"], "--resume")).stderr).toContain("llama3.2:1b has changed");
    expect(sent()).toEqual([["A"]]);
  });

  test("is offered as a command that holds no password", async () => {
    const { port, url } = await fakeOllama();
    const { stderr } = await command(`chat --host ann:hunter2@127.0.0.1:${port}`, { input: "A" });
    expect(stderr).toContain(`history-lab chat --resume --host ${url}\n`);
    expect(stderr).not.toContain("hunter2");
  });
});

test.each([
  ["chat", 1, "needs a real model"],
  ["chat --provider scripted", 2, "needs a real model"],
  ["chat --mode none,all", 2, "one mode at a time"],
  ["chat --model a --model b", 2, "at most once"],
  ["chat --var topic=x", 2, "has no {topic}"],
])("%s does not start", async (args, exitCode, said) => {
  const { code, stdout, stderr } = await command(args, { input: "Hello" });
  expect([code, stdout]).toEqual([exitCode, ""]);
  expect(stderr).toContain(said);
});
