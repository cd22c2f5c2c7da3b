import { expect, inject, test, vi } from "vitest";
import { packageRoot } from "../../src/node/bundled.ts";
import { SMOLLM } from "../../tools/servers/smollm.ts";
import { TWIN, TWIN_REPLY } from "../../tools/servers/twin.ts";
import { cli } from "../support/cli.ts";
import { ollamaOnPath } from "../support/on-path.ts";
import { inTerminal, nodeInTerminal } from "../support/terminal.ts";

const host = () => `--host ${inject("ollamaUrl")}`;

test("a name given before a restart is in the prompt after it", async () => {
  const first = inTerminal(`chat ${host()} --model ${SMOLLM} --max-reply 40`);
  const { cwd } = first;
  expect(await first.say("My name is Ada.")).toMatch(
    /Model: [^]+1 message sent · \d+ prompt tokens/,
  );
  expect(await first.say("")).toBe("\nYou:");
  expect(await first.say(" Quit ")).toMatch(/Formula check: exact[^]*\[exit 0\]/);

  const second = inTerminal(`chat --resume ${host()}`, { cwd });
  expect(await second.say("What is my name?")).toContain("3 messages sent");
  second.press("C-d");
  await second.sees(/2 turns took \d+ prompt tokens. Formula check: exact[^]*\[exit 0\]/);

  const { json } = await cli("show --raw --turn 2 --format json", { cwd });
  expect(json.request.messages).toMatchObject([
    { role: "user", content: "My name is Ada." },
    { role: "assistant" },
    { role: "user", content: "What is my name?" },
  ]);
});

test.each(["openai", "anthropic"])("a piped chat on %s saves as a scenario", async (provider) => {
  const { code, stdout, cwd } = await cli(
    `chat ravi --provider ${provider} ${host()} --model ${TWIN}`,
    {
      input: "Hello there.\nAnd again.\n/save talk.yaml\n",
    },
  );
  expect(code).toBe(0);
  expect(stdout).toContain(`Model: ${TWIN_REPLY}\n`);
  // The embedded tokenizer prices the saved scenario as the server counted the chat.
  const { json } = await cli("talk.yaml all --provider scripted --format json", { cwd });
  expect(stdout).toContain(
    `took ${json.runs[0].totalPromptTokens} prompt tokens. Formula check: exact`,
  );
});

test.each(["at the prompt", "during a reply"])("Ctrl-C %s leaves no server", async (when) => {
  const ollama = await ollamaOnPath();
  const terminal = inTerminal(`chat --model ${SMOLLM} --max-reply 2000`, ollama);
  await terminal.say("Say hi.");
  expect(ollama.survivors()).not.toEqual([]);
  if (when === "during a reply") {
    terminal.press("Write a very long story about a ship.", "Enter");
    await terminal.sees(/ship\.\nModel: \w+/);
  }
  terminal.press("C-c");
  await terminal.sees(/\nSaved in [^]*Interrupted\.\n\[exit 130\]/);
  await vi.waitUntil(() => ollama.survivors().length === 0, { timeout: 30_000 });
  const { json } = await cli("show --format json", { cwd: terminal.cwd });
  expect(json.runs[0].turns).toMatchObject([{ user: "Say hi." }]);
});

test("what is typed during a reply waits for the next prompt", async () => {
  const terminal = inTerminal(`chat ${host()} --model ${TWIN}`);
  await terminal.sees(/\nYou:$/);
  terminal.press(`One\rTwo\r${"long ".repeat(20)}line`);
  const screen = await terminal.sees(/long line$/);
  const turn = (user: string) => `You: ${user}\nModel: ${TWIN_REPLY}\n.* so far .*\n\n`;
  expect(screen).toMatch(new RegExp(`\n\n${turn("One")}${turn("Two")}You: long long`));
});

test("a missing default model is offered, and the chat then reads the keyboard", async () => {
  const terminal = inTerminal(`chat ${host()} --max-reply 8`);
  await terminal.sees(/llama3.2:1b is not installed[^]*Download llama3.2:1b \(1.3 GB\)/);
  terminal.press("Down");
  await terminal.sees(/[❯>] Use /);
  terminal.press("Enter");
  expect(await terminal.say("Hello")).toContain("1 message sent");
});

test("a missing key is asked for without being echoed", async () => {
  const script = ["--import", "tsx", "test/providers/ask-for-key.ts"];
  const terminal = nodeInTerminal(script, { cwd: packageRoot });
  await terminal.sees(/OPENAI_API_KEY is not set/);
  terminal.press("top-secret", "Enter");
  expect(await terminal.sees(/10 characters\n\[exit 0\]/)).not.toContain("secret");
});
