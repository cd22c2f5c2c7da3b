import { expect, test } from "vitest";
import { isRecentNode } from "../../src/lab/course/node-version.ts";
import { scratch } from "../support/cli.ts";
import { command } from "../support/command.ts";
import { fakeOllama } from "../support/fake-ollama.ts";

const verdicts = ({ checks }: { checks: { ok: unknown }[] }) => checks.map(({ ok }) => ok);

test("with no Ollama, the lab can still be done", async () => {
  const { code, text } = await command("doctor");
  expect(text).toContain("Server no There is no Ollama here. Install it from");
  expect([code, text]).toEqual([0, expect.stringContaining("Ready, with no model.")]);
});

test("a working server passes everything, with one request", async () => {
  const { port, chats } = await fakeOllama();
  const { code, json } = await command("doctor --format json", {
    env: { TEST_DEFAULT_PORT: `${port}` },
  });
  expect([code, verdicts(json), chats.length]).toEqual([0, [true, true, true, true, true], 1]);
});

test("a named server that is down is a fault", async () => {
  const { url, stop } = await fakeOllama();
  stop();
  const { code, json } = await command(`doctor --host ${url} --format json`);
  expect([code, verdicts(json)]).toEqual([1, [true, false, null, null, true]]);
  expect(json.checks[1].detail).toContain(url);
});

test("a missing model gets its fix, and is not downloaded", async () => {
  const { url, paths } = await fakeOllama();
  const { code, text } = await command(`doctor --host ${url} --model tiny`);
  expect([code, text]).toEqual([1, expect.stringContaining("ollama pull tiny")]);
  expect(text).toContain("--model: llama3.2:1b");
  expect(paths).not.toContain("/api/pull");
});

test("a reply with no count fails the test request", async () => {
  const { url } = await fakeOllama({ chat: () => ({ prompt_eval_count: undefined }) });
  const { code, json } = await command(`doctor --host ${url} --format json`);
  expect([code, verdicts(json)]).toEqual([1, [true, true, true, false, true]]);
});

test("a results folder that cannot be made is a fault", async () => {
  const { code, text } = await command("doctor --provider scripted", {
    cwd: scratch({ results: "" }),
  });
  expect([code, text]).toEqual([1, expect.stringContaining("Results folder FIX Cannot save runs")]);
});

test("Node's version is compared number by number", () => {
  expect(["18.20.8", "20.9.0", "20.19.0", "100.0.0"].map(isRecentNode)).toEqual([
    false,
    false,
    true,
    true,
  ]);
});

test("a rehearsal says which live checkpoints hold", async () => {
  // This model repeats what it was sent, so it has perfect recall, and no sense of a word limit.
  const { url } = await fakeOllama({
    chat: ({ messages }) => ({
      content: messages
        .filter(({ role }) => role !== "assistant")
        .map(({ content }) => content)
        .join(" "),
    }),
  });
  const { code, json } = await command(`doctor --rehearse --host ${url} --format json`);
  expect(code).toBe(0);
  expect(
    json.rehearsal.map(({ step, holds }: Record<string, unknown>) => `${step} ${holds}`),
  ).toEqual(["1 true", "1 true", "2 true", "2 true", "5 false", "5 true", "5 true"]);
});

test("a rehearsal whose runs fail claims nothing", async () => {
  const { url } = await fakeOllama({
    chat: (_body, _response, turn) => (turn > 1 ? { content: "" } : {}),
  });
  const { code, text } = await command(`doctor --rehearse --host ${url}`);
  expect([code, text]).toEqual([1, expect.stringContaining("0 of 7 live checkpoints held")]);
  expect(text).not.toContain("does NOT hold");
});

test("scripted replies are never rehearsed as a model's", async () => {
  const { code, stderr } = await command("doctor --rehearse --provider scripted");
  expect([code, stderr]).toEqual([1, expect.stringContaining("needs a real model")]);
});
