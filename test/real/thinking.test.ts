import { Ollama } from "ollama";
import { describe, expect, inject, onTestFinished, test } from "vitest";
import { TWIN_REASONING } from "../../tools/servers/twin-thinkers.ts";
import { TWIN, TWIN_REPLY } from "../../tools/servers/twin.ts";
import { connectTo } from "../providers/connect-to.ts";
import { cli } from "../support/cli.ts";

const THOUGHT = `${TWIN_REASONING}!`;
const LOWEST = {
  ollama: { off: { think: false }, on: { think: true }, low: { think: "low" } },
  "ollama-cloud": { off: { think: false }, on: { think: true }, low: { think: "low" } },
  openai: { off: { reasoning_effort: "none" }, on: {}, low: { reasoning_effort: "low" } },
  anthropic: {
    off: { thinking: { type: "disabled" } },
    on: {},
    low: { output_config: { effort: "low" } },
  },
};
const limitOf = ({ request }) => request.max_tokens ?? request.options.num_predict;

describe.each(Object.keys(LOWEST))("%s", (provider) => {
  const open = (model: string, more = {}) =>
    connectTo(provider, inject("ollamaUrl"), { model, ...more });

  test.each([
    ["twin-qwen3-hybrid", "off", undefined, 16],
    ["twin-qwen3-always", "on", THOUGHT, 4112],
    ["twin-qwen3-old", "on", THOUGHT, 4112],
    ["twin-r1", "on", THOUGHT, 4112],
    ["twin-gpt-oss", "low", THOUGHT, 4112],
  ])("%s answers within 16 tokens", async (model, level, reasoning, limit) => {
    const reply = await (await open(model)).ask(16);
    expect([reply.text, reply.reasoning, reply.cutBy]).toEqual([TWIN_REPLY, reasoning, undefined]);
    expect(limitOf(reply)).toBe(limit);
    if (model !== "twin-qwen3-old") expect(reply.request).toMatchObject(LOWEST[provider][level]);
  });

  test.each(["twin-qwen3-hybrid", "twin-qwen3-always", "twin-r1", "twin-gpt-oss"])(
    "a probe of %s counts the prompt that a later turn has",
    async (model) => {
      const { ask } = await open(model);
      expect((await ask(null)).promptTokens).toBe((await ask()).promptTokens);
    },
  );

  test("the reply limit holds for the answer, and a model that does not think gets no more", async () => {
    const cut = { text: "This twin writes", cutBy: "reply-limit" };
    const thinker = await (await open("twin-qwen3-always")).ask(3);
    expect(thinker).toMatchObject({ ...cut, response: { pastLimit: " only filler." } });
    const plain = await (await open(TWIN)).ask(3);
    expect(plain).toMatchObject(cut);
    expect(limitOf(plain)).toBe(3);
  });

  test.each(["twin-qwen3-hybrid", "twin-qwen3-always"])("a run on %s is exact", async (model) => {
    const server = `--provider ${provider} --host ${inject("ollamaUrl")} --model ${model}`;
    const { code, json, stderr } = await cli(
      `ravi tokens150 pairs1+summary --turns 3 ${server} --format json`,
    );
    expect(code, stderr).toBe(0);
    expect(json.runs.map(({ check }) => check)).toEqual(["exact", "exact"]);
    expect(json.runs[1].turns[2].reply).toBe(TWIN_REPLY);
  });
});

test.each(Object.keys(LOWEST))(
  "%s: untagged reasoning that is cut is no answer",
  async (provider) => {
    const [ollama, model] = [new Ollama({ host: inject("ollamaUrl") }), "twin-no-parser"];
    // This template opens the reasoning itself, and gives Ollama no sign that the model thinks.
    const template = "{{ range .Messages }}{{ .Content }}\n{{ end }}<think>\n";
    await ollama.create({ model, from: "twin-obeys", template });
    onTestFinished(async () => void (await ollama.delete({ model })));
    const reply = await (await connectTo(provider, inject("ollamaUrl"), { model })).ask(16);
    expect([reply.text, reply.reasoning]).toEqual([TWIN_REPLY, THOUGHT]);
  },
);

describe("the context window", () => {
  // The plain twin adds 25 tokens of template, which makes 252.
  const LONG = "word ".repeat(227).trim();

  test("is named when it cuts a reply", async () => {
    const { ask } = await connectTo("ollama", inject("ollamaUrl"), { model: TWIN, numCtx: 256 });
    expect(await ask(256, LONG)).toMatchObject({ promptTokens: 252, cutBy: "context-window" });
  });

  test("leaves reasoning its room, and still bounds the prompt", async () => {
    const options = { model: "twin-qwen3-always", numCtx: 256 };
    const { ask } = await connectTo("ollama", inject("ollamaUrl"), options);
    expect(await ask(256, LONG)).toMatchObject({ text: TWIN_REPLY, reasoning: THOUGHT });
    await expect(ask(256, LONG + LONG)).rejects.toMatchObject({ failure: "overflow" });
  });
});
