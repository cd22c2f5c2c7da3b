import { describe, expect, test } from "vitest";
import { conversationsOf } from "../../../src/inputs/logs/items.ts";
import { scratch } from "../../support/cli.ts";
import { command } from "../../support/command.ts";
import {
  bot,
  call,
  jsonl,
  load,
  outline,
  readAll,
  result,
  saved,
  system,
  user,
} from "./support.ts";

const chat = (...texts) => [system("S"), ...texts.map((text, at) => [user, bot][at % 2](text))];
const choices = (text) => [{ index: 0, message: bot(text) }];
const blocks = (text) => [{ type: "text", text }];
const NOON = 1_767_268_800;

const SHAPES = {
  "the last message": (sent, reply, timestamp) => ({ timestamp, messages: [...sent, bot(reply)] }),
  "a text": (messages, response, time) => ({ messages, response, time }),
  choices: (messages, reply, created) => ({ messages, choices: choices(reply), created }),
  content: (messages, reply, time) => ({ messages, content: blocks(reply), time }),
  "LiteLLM's": (messages, reply, startTime) => ({
    startTime,
    messages,
    response: { choices: choices(reply) },
  }),
  "a proxy's": (messages, reply, created) => ({
    request: { body: { messages } },
    response: { created, choices: choices(reply) },
  }),
  "a body as text": (messages, reply, ts) => ({
    ts,
    request_body: JSON.stringify({ messages }),
    response_body: JSON.stringify({ choices: choices(reply) }),
  }),
  "an inner body as text": (messages, reply, time) => ({
    "@timestamp": time,
    request: { body: JSON.stringify({ messages }) },
    response: { body: JSON.stringify({ choices: choices(reply) }) },
  }),
  "Anthropic's": (messages, reply, time) => ({
    time,
    request: { messages },
    response: bot(blocks(reply)),
  }),
  "Ollama's": (messages, reply, created_at) => ({
    messages,
    response: { created_at, message: bot(reply) },
  }),
  "the Responses API's": (input, reply, time) => ({
    time,
    request: { input },
    response: { output: [bot(blocks(reply))] },
  }),
  "an output list": (input, reply, time) => ({ time, input, output: [bot(reply)] }),
};

describe.each(Object.entries(SHAPES))("lines whose reply is %s", (_, line) => {
  test("are joined, each request with its reply and its time", async () => {
    const lines = jsonl(
      line(chat("Hi"), "Yes", NOON),
      line(chat("Hi"), "No", NOON + 1),
      line(chat("Hi", "No", "B"), "b", NOON + 2),
      line(chat("Hi", "Yes", "A"), "a", NOON + 3),
      line(chat("Hi", "No", "B", "b", "C"), "c", NOON + 4),
    );
    const told = (await readAll(saved(lines))).map(({ scenario }) =>
      scenario.turns.map(({ user, reply, timeMs }) => `${user} ${reply} ${timeMs / 1000 - NOON}`),
    );
    expect(told).toEqual([
      ["Hi Yes 0", "A a 3"],
      ["Hi No 1", "B b 2", "C c 4"],
    ]);
  });
});

test("the bill sees the gaps between a chat's lines", async () => {
  const line = SHAPES["LiteLLM's"];
  const costOf = async (gap) => {
    const lines = jsonl(line(chat("A"), "a", NOON), line(chat("A", "a", "B"), "b", NOON + gap));
    const cwd = scratch({ "a.jsonl": lines });
    const flags = "--provider scripted --prices 1,0,0 --min-cached 1 --format json";
    return (await command(`a.jsonl all ${flags}`, { cwd })).json.runs[0].cost;
  };
  const [soon, late] = [await costOf(60), await costOf(3600)];
  expect(soon.withCache).toBeLessThan(soon.noCache);
  expect(late.withCache).toBe(late.noCache);
});

test("a request that failed and was sent again is one request", () => {
  const failed = (time) => ({ time, messages: chat("A", "a", "B"), response: { error: {} } });
  const lines = jsonl(
    { time: NOON, messages: chat("A"), response: "a" },
    failed(NOON + 1),
    failed(NOON + 2),
    { time: NOON + 3, messages: chat("A", "a", "B"), response: "b" },
  );
  const { turns } = load(lines, "a.jsonl");
  expect(turns.map(({ reply, timeMs }) => `${reply} ${timeMs / 1000 - NOON}`)).toEqual([
    "a 0",
    "b 3",
  ]);
});

test("a raw response body is not taken for the reply's text", () => {
  const replyOf = (response_body) =>
    load({ request_body: { messages: chat("A") }, response_body }).turns[0].reply;
  expect(replyOf(JSON.stringify({ choices: choices("a") }))).toBe("a");
  expect(replyOf('data: {"choices":[{"delta":{"content":"a"}}]}\n\n')).toBeUndefined();
});

test("a reply that is JSON stays text", () => {
  const response = '{"content": "a"}';
  expect(load({ messages: chat("A"), response }).turns).toEqual([{ user: "A", reply: response }]);
});

test("a call is joined to its result, however its arguments are spaced", () => {
  const calling = (json) => bot(null, { tool_calls: [call("1", "f", json)] });
  const lines = jsonl(
    { messages: [user("A")], choices: [{ message: calling('{"a": 1}') }] },
    { messages: [user("A"), calling('{"a":1}'), result("1", "7")], response: "Seven" },
  );
  expect(load(lines, "a.jsonl").turns).toMatchObject([{ user: "A" }, { reply: "Seven" }]);
});

test("replies that the program edited before it resent them are joined", () => {
  const sent = [chat("A"), chat("A", "a", "B"), chat("A", "a", "B", "b", "C")];
  const lines = jsonl(...sent.map((messages) => ({ messages, response: "As written" })));
  expect(load(lines, "a.jsonl").turns.map(({ reply }) => reply)).toEqual(["a", "b", "As written"]);
});

test("a line with asks takes in the lines before it, and is not lost in a later one", async () => {
  const asks = (user) => [{ user, recall: ["a"] }];
  const lines = jsonl(
    { messages: chat("A"), response: "a" },
    { messages: chat("A", "a", "B"), response: "b", asks: asks("First?") },
    { messages: chat("A", "a", "B", "b", "C"), response: "c", asks: asks("Second?") },
  );
  const all = await readAll(saved(lines));
  expect(all.map(({ scenario }) => scenario.turns.map(({ user }) => user).join(" "))).toEqual([
    "A B First?",
    "A B C Second?",
  ]);
});

test("an error is no reply, and a copy of the last message is no second one", () => {
  const response = { message: "Too many requests" };
  expect(load({ messages: chat("A"), response }).turns).toEqual([{ user: "A" }]);
  expect(load({ messages: chat("A", "a"), response: "a" }).turns).toEqual([
    { user: "A", reply: "a" },
  ]);
});

describe("a fine-tuning file", () => {
  const opening = ["Hi", "Hello"];
  test("stays apart, though some lines are the whole opening of others", async () => {
    const lines = ["A", "B", "C", "D"].map((text) => chat(...opening, text, "Yes"));
    const file = jsonl(
      ...[chat(...opening), chat(...opening), ...lines].map((messages) => ({ messages })),
    );
    expect(await outline(saved(file))).toHaveLength(6);
  });

  test("stays apart, though its few longer lines all follow up a short one", async () => {
    const short = Array.from({ length: 10 }, (_, n) => chat(`Q${n}`, `A${n}`));
    const longer = [0, 1, 2].map((n) => chat(`Q${n}`, `A${n}`, "Why?", "Because"));
    const countOf = async (more) =>
      (
        await readAll(
          saved(jsonl(...[...short, ...longer].map((messages) => ({ messages, ...more })))),
        )
      ).length;
    expect([await countOf({}), await countOf({ time: NOON })]).toEqual([13, 10]);
  });

  test("stays apart in ShareGPT's format, in which no program logs its requests", async () => {
    const line = (...texts) => ({
      conversations: texts.map((value, at) => ({ from: ["human", "gpt"][at % 2], value })),
    });
    expect(await outline(saved(jsonl(line("Hi"), line(...opening, "A", "a"))))).toHaveLength(2);
  });

  test("stays apart where its replies stand beside the lists", async () => {
    const file = jsonl(
      { messages: chat("Hi"), response: "Hey" },
      { messages: chat(...opening, "A"), response: "a" },
    );
    expect(await outline(saved(file))).toHaveLength(2);
  });

  test("gives no request the time of a whole conversation", () => {
    const { turns } = load({ timestamp: NOON, messages: chat(...opening, "A", "a") });
    expect(turns.map(({ timeMs }) => timeMs)).toEqual([undefined, undefined]);
  });
});

test("answered lines are joined in a file that is too large to hold at first", async () => {
  const long = "word ".repeat(20_000);
  const lines = Array.from({ length: 30 }, (_, n) => [
    chat(`${n}`, long),
    chat(`${n}`, long, "B", "b"),
  ]);
  const all = await readAll(saved(jsonl(...lines.flat().map((messages) => ({ messages })))));
  expect(all.map(({ scenario }) => scenario.turns.length)).toEqual(Array(30).fill(2));
});

test("short lines count for the memory that they take, so few of them are held", () => {
  let read = 0;
  function* lines() {
    while (true) yield { where: `a:${++read}`, value: { messages: chat(`${read}`) }, bytes: 0 };
  }
  conversationsOf(lines(), "a", {}).next();
  expect(read).toBeLessThan(2000);
});
