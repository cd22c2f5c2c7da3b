// What the providers find out must reach the saved run and the screen.
import { expect, test } from "vitest";
import { command } from "../support/command.ts";
import { fakeOllama } from "../support/fake-ollama.ts";
import { play } from "../support/play.ts";

test("a reply that mentions the tags is saved and resent whole", async () => {
  const content = "It deletes all from `<think>` to `</think>` in a log.";
  const { url, turns } = await fakeOllama({ chat: () => ({ content }) });
  const { runs } = await play("ravi", { modes: ["all"], turns: 2, host: url });
  expect(runs[0].turns[0].reply).toBe(content);
  expect(turns()[1]!.messages[2]!.content).toBe(content);
});

test("a cloud model through a local Ollama gets the notice of cost", async () => {
  const { url } = await fakeOllama({ models: [{ name: "glm-5:cloud", digest: "1" }] });
  const { stderr } = await command(`ravi none --turns 1 --host ${url} --model glm-5:cloud`);
  expect(stderr).toContain("This run takes at most");
});
