import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, inject, test } from "vitest";
import { conversationOf, mode } from "../../src/modes/index.ts";
import { agentChat, helpers, select, storing, texts } from "./support.ts";

const say = (role: string, content) => ({ role, content });

test.each(["best41", "halve54+first", "pairs1+quote1", "all+mask1", "pairs1+summary"])(
  "%s sends an application what it sends in a run",
  async (name) => {
    for (const chat of [storing(["fox", "a1", "u2", "a2", "u3", "a3"], "fox"), agentChat()]) {
      const { system, history, next, steps } = chat;
      const expected = await select(name, chat);
      expect(await mode(name)({ system, history, next, steps }, helpers)).toEqual(expected);
      const whole = [say("system", system), ...history, next, ...steps];
      expect(await mode(name)(conversationOf(whole), helpers)).toEqual(expected);
    }
  },
);

test("a list is cut into exchanges as a log is", () => {
  const roles =
    "system assistant user user assistant tool system assistant system user assistant tool";
  const { system, exchanges, before, next, steps } = conversationOf(
    roles.split(" ").map((role, at) => say(role, `${at}`)),
  );
  expect([system, ...exchanges.map(texts), ...[before, [next], steps].map(texts)]).toEqual([
    "0",
    "1",
    "2 | 3 | 4 | 5 | 6 | 7",
    "8",
    "9",
    "10 | 11",
  ]);
});

test("an application gets its own messages back, and a quote keeps the question's image", async () => {
  const image = { type: "image_url", image_url: { url: "data:," } };
  const history = [say("user", [{ type: "text", text: "fox" }]), say("assistant", null)];
  const next = say("user", [{ type: "text", text: "Which fox?" }, image]);
  const [first, second, third] = await mode("all")({ history, next });
  expect([first === history[0], second === history[1], third === next]).toEqual([true, true, true]);
  expect(await mode("none+quote1")({ history, next })).toEqual([
    say("user", [{ type: "text", text: expect.stringMatching(/user: fox.*Which fox\?$/s) }, image]),
  ]);
});

test("sizes are not carried over to another size function", async () => {
  const [choose, chat] = [mode("tokens10"), storing(["u1", "a1"])];
  expect(await choose(chat, { size: () => 1 })).toHaveLength(4);
  expect(await choose(chat, { size: () => 3 })).toHaveLength(2);
});

test("a mistake is named", async () => {
  const chat = storing(["u1", "a1"]);
  expect(() => mode("bets1000")).toThrow('Did you mean "best1000"');
  await expect(mode("best9")(chat)).rejects.toThrow("best9 needs { size }");
  await expect(mode("none+summary")(chat)).rejects.toThrow("needs { summarize }");
  await expect(mode("best9")(chat, { size: () => NaN })).rejects.toThrow("not NaN");
  await expect(mode("all")({ next: "Hi" })).rejects.toThrow("`next` must be");
  expect(() => conversationOf([say("system", "S")])).toThrow("none from the user");
});

test("the built file imports nothing, and is too small to hold a tokenizer or an SDK", () => {
  const built = readFileSync(join(dirname(inject("program")), "modes.js"), "utf8");
  expect(built).not.toMatch(/\bimport\b|\brequire\(/);
  expect(built.length).toBeLessThan(100_000);
});

test("every system or developer message that opens the list is always sent", async () => {
  const chat = [say("user", "u1"), say("assistant", "a1"), say("user", "u2")];
  const opening = [say("developer", "Be brief."), say("system", "Be kind.")];
  expect(await mode("none")(conversationOf([...opening, ...chat]))).toEqual([
    say("system", "Be brief.\n\nBe kind."),
    chat[2],
  ]);
});

test("a call as Ollama's client writes it is searched and quoted by its arguments", async () => {
  const tool_calls = [{ function: { name: "look", arguments: { animal: "fox" } } }];
  const history = [say("user", "u1"), { ...say("assistant", ""), tool_calls }, say("tool", "r1")];
  const chat = { history, next: say("user", "fox?") };
  expect((await mode("none+quote1")(chat))[0].content).toContain('look({"animal":"fox"})');
  expect((await mode("none+search1")(chat))[1]).toBe(history[1]);
});

test.each([
  ["tool_use", say("assistant", [{ type: "tool_use", id: "1", name: "f", input: {} }])],
  ["tool_result", say("user", [{ type: "tool_result", tool_use_id: "1", content: "7" }])],
  ["function_call_output", { type: "function_call_output", call_id: "1", output: "7" }],
])("a %s is refused, since it could be parted from its other half", async (type, step) => {
  const conversation = conversationOf([say("user", "Look it up"), step]);
  await expect(mode("none")(conversation)).rejects.toThrow(`cannot read "${type}". Store calls`);
});
