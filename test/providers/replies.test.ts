// What each protocol's answers mean: their parts, their endings and their counts.
import { describe, expect, test } from "vitest";
import { fakeOllama } from "../support/fake-ollama.ts";
import { connectTo } from "./connect-to.ts";
import { event, fakeService, SERVICES, wire } from "./fake-service.ts";

async function replyTo(provider: string, stream: string) {
  const { url } = await fakeService(({ response }) => response.end(stream));
  return (await connectTo(provider, url)).ask();
}

describe.each(SERVICES)("%s", (provider) => {
  const ended = async (ending: string, replyTokens = 4) => {
    const reply = await replyTo(provider, wire(provider, { text: "Hi", ending, replyTokens }));
    return [reply.text, reply.cutBy, reply.stoppedBy];
  };

  test("a normal stop has many spellings, and any other ending is named", async () => {
    for (const ending of ["stop", "STOP", "eos", "eos_token", "end_turn", "stop_sequence"]) {
      expect(await ended(ending)).toEqual(["Hi", undefined, undefined]);
    }
    for (const ending of ["content_filter", "SAFETY", "refusal", "tool_calls", "error", "unload"]) {
      expect(await ended(ending)).toEqual(["Hi", undefined, ending]);
    }
  });

  test.each([
    ["length", 256, "reply-limit"],
    ["MAX_TOKENS", 256, "reply-limit"],
    ["length", 4, "context-window"],
    ["max_tokens", 4, "context-window"],
    ["model_length", 4, "context-window"],
    ["model_context_window_exceeded", 256, "context-window"],
  ])("%s after %i of 256 tokens is the %s", async (ending, tokens, cutBy) => {
    expect(await ended(ending, tokens)).toEqual(["Hi", cutBy, undefined]);
  });

  test("reasoning is kept apart", async () => {
    const reply = await replyTo(provider, wire(provider, { reasoning: "Hm", text: "Hi" }));
    expect(reply).toMatchObject({ reasoning: "Hm", text: "Hi" });
  });
});

describe("openai", () => {
  const chunk = (delta: object, usage?: object) =>
    event({ choices: [{ delta, finish_reason: "stop" }], usage });
  const text = (text: string) => ({ type: "text", text });

  test.each([
    { content: [{ type: "thinking", thinking: [text("H"), text("m")] }, text("H"), text("i")] },
    { content: [{ type: "thinking", thinking: "Hm" }, text("Hi")] },
    { content: [{ type: "reasoning", text: "Hm" }, text("Hi"), { type: "image_url" }] },
    { content: "Hi", reasoning: "Hm", reasoning_content: "Hm" },
    { content: "Hi", reasoning_details: [{ type: "reasoning.text", text: "Hm" }] },
  ])("%j", async (delta) => {
    expect(await replyTo("openai", chunk(delta))).toMatchObject({ reasoning: "Hm", text: "Hi" });
  });

  test.each([
    [{ prompt_cache_hit_tokens: 64, prompt_cache_miss_tokens: 36 }, 64, null],
    [{ prompt_tokens_details: { cached_tokens: 64, cache_write_tokens: 30 } }, 64, 30],
    [{ cache_read_input_tokens: 64, cache_creation_input_tokens: 30 }, 64, 30],
    [{ cached_tokens: 64, cache_write_tokens: 0, prompt_tokens_details: null }, 64, 0],
  ])("%j", async (usage, cachedTokens, cacheWriteTokens) => {
    const reply = await replyTo(
      "openai",
      chunk({ content: "Hi" }, { prompt_tokens: 100, ...usage }),
    );
    expect(reply).toMatchObject({ promptTokens: 100, cachedTokens, cacheWriteTokens });
  });
});

test("Anthropic's cache writes are read", async () => {
  const usage = { input_tokens: 5, cache_creation_input_tokens: 20 };
  const stream = event({ type: "message_delta", delta: { stop_reason: "end_turn" }, usage });
  expect(await replyTo("anthropic", stream)).toMatchObject({
    promptTokens: 25,
    cacheWriteTokens: 20,
  });
});

test("--num-ctx holds on an Ollama that rounds it up", async () => {
  const { url } = await fakeOllama();
  const { ask } = await connectTo("ollama", url, { numCtx: 200 });
  const words = (count: number) => Array(count).fill("a").join(" ");
  expect((await ask(null, words(193))).promptTokens).toBe(200);
  await expect(ask(null, words(194))).rejects.toMatchObject({ failure: "overflow" });
  await expect(ask(256, words(239))).rejects.toMatchObject({ failure: "overflow" });
});

test.each([
  [{ name: "glm-5:cloud" }, true],
  [{ name: "gpt-oss:120b-cloud" }, true],
  [{ name: "mine:latest", remote_host: "https://ollama.com:443" }, true],
  [{ name: "wordcloud:latest" }, false],
])("whether %j may bill", async (entry, mayBill) => {
  const { url, chats } = await fakeOllama({ models: [{ ...entry, digest: "1" }] });
  expect((await connectTo("ollama", url, { model: entry.name })).mayBill).toBe(mayBill);
  expect(chats).toEqual([]);
});
