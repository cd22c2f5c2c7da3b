import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { message, named, replyMessage, toolResult } from "../../src/core/message.ts";
import { toolCall } from "../../src/core/tools.ts";
import { loadCounter } from "../../src/node/load-counter.ts";
import { readRun } from "../../src/node/runs/read.ts";
import { o200kPrompts } from "../../src/providers/o200k.ts";
import { column, scratch } from "../support/cli.ts";
import { command } from "../support/command.ts";
import { play, reportText } from "../support/play.ts";

const call = toolCall("1", "find", '{"id":7}');
const withCall = [message("user", "Hi"), replyMessage("", [call]), toolResult("1", "ok")];

// OpenAI's cookbook shows what the API counted for two requests to gpt-4o. The texts here are
// stand-ins with as many tokens as each of its texts has.
describe("o200k", () => {
  const words = (tokens: number) => " word".repeat(tokens);

  test("gives the API's 124 for six messages, four of which have names", () => {
    const messages = [17, 10, 8, 17, 13].map((tokens) => message("system", words(tokens)));
    messages.push(message("user", words(18)));
    const names = [0, 2, 3, 2, 3, 0].map(words);
    expect(o200kPrompts.count({ messages: messages.map((one, at) => named(one, names[at])) })).toBe(
      124,
    );
  });

  test("gives the API's 101 for a request with a tool", () => {
    // The lines "name:description" and "name:type:description" have 11, 14 and 8 tokens.
    const properties = {
      town: { type: "string", description: `${words(11)}.` },
      seat: { type: "string", description: words(5), enum: [words(2), words(2)] },
    };
    const tool = { name: "find", description: words(9), parameters: { properties } };
    const messages = [message("system", words(14)), message("user", words(8))];
    expect(o200kPrompts.count({ messages, tools: [{ type: "function", function: tool }] })).toBe(
      101,
    );
  });

  test("reads a special token in a message as text", () => {
    expect(o200kPrompts.size(message("user", "<|endoftext|>"))).toBe(4 + 7);
  });

  test("is saved, named, and exact for its own model, and its page has no other tokenizer", async () => {
    const { text, cwd } = await command("ravi --tokenizer o200k --prices gpt-4o");
    expect(text).toContain("no model ran: OpenAI's o200k counted");
    expect(text).not.toMatch(/estimate|Llama|install Ollama/);
    const { json } = await command("show --format json", { cwd });
    expect(json.runs.map(({ check }) => check)).toEqual(Array(4).fill("exact"));
    const { stdout } = await command("show --format html", { cwd });
    expect(stdout).not.toContain("Cutting Knowledge Date");
  });

  test("is labelled an estimate where there are tools", async () => {
    const run = readRun((await play({ turns: ["Hi"] }, { tokenizer: "o200k" })).file);
    run.scenario.tools = [{ type: "function", function: { name: "find" } }];
    expect(reportText(run)).toContain("The counts are an estimate: OpenAI does not publish");
  });
});

describe("the default counter", () => {
  const [hi, done] = [message("user", "Hi"), message("assistant", "Done")];
  const talkative = replyMessage(" word".repeat(1000), [toolCall("1", "find", "{}")]);
  const lines = (...chats) => chats.map((messages) => `${JSON.stringify({ messages })}\n`).join("");
  const withTools = [hi, talkative, toolResult("1", "ok"), done];
  const files = {
    "one.jsonl": lines(withTools),
    "set.jsonl": lines([message("user", "Hello"), done], withTools),
    "plain.jsonl": lines([message("user", "Hello"), done], [hi, done]),
  };
  const run = (args) => command(args, { cwd: scratch(files) });

  test.each(["claude-sonnet-4-5", "3,0.3,15"])(
    "bills the text beside a call at %s",
    async (prices) => {
      // A first request has 3 + 5 tokens. The step adds a call of 4 + 1,000 + 5, and a result of 5.
      const flags = `--prices ${prices} --format json`;
      const one = await run(`one.jsonl all --provider scripted ${flags}`);
      expect(one.json.runs[0].totalPromptTokens).toBe(8 + 1022);
      const set = await run(`set.jsonl all ${flags}`);
      expect(set.json.modes[0].totalPromptTokens).toBe(8 + 8 + 1022);
      const { modes } = (await run(`sweep set.jsonl ${flags}`)).json;
      expect(modes.find(({ mode }) => mode === "all").totalPromptTokens).toBe(8 + 8 + 1022);
    },
  );

  test.each([
    "plain.jsonl all --prices 3,0.3,15",
    "set.jsonl all --prices 3,0.3,15 --tokenizer llama3",
    "set.jsonl all --prices openrouter/meta-llama/llama-3.2-1b-instruct",
  ])("stays Llama 3's for %s", async (args) => {
    expect((await run(args)).text).toContain("Llama 3's tokenizer counted");
  });

  test("says what Llama 3.2's template drops, on a set's screen too", async () => {
    expect((await run("set.jsonl all")).text).toContain("and text beside a call");
  });
});

describe("a model's folder", () => {
  const TEMPLATE =
    "{% for m in messages %}{{ bos_token }}{{ m.role[0] }}{{ m.content }}{% endfor %}" +
    "{% if add_generation_prompt %}{{ bos_token }}a{% endif %}";

  /** Each character is a token, and so is <s>. */
  function folder(chat_template: unknown = TEMPLATE, others = {}) {
    const vocab = Object.fromEntries(
      Array.from({ length: 128 }, (_, id) => [String.fromCharCode(id), id]),
    );
    const tokenizer = {
      ...{ normalizer: null, pre_tokenizer: null, post_processor: null, decoder: null },
      added_tokens: [{ id: 128, content: "<s>", special: true, normalized: false }],
      model: { type: "BPE", vocab, merges: [] },
    };
    const files = {
      "tiny/tokenizer.json": JSON.stringify(tokenizer),
      "tiny/tokenizer_config.json": JSON.stringify({
        chat_template,
        bos_token: { content: "<s>" },
      }),
    };
    return join(scratch({ ...files, ...others }), "tiny");
  }
  const scenario = { system: "Go", turns: [{ user: "Hi", reply: "Yes" }, "Bye"] };

  test("counts by its template, and is saved by its name and not its path", async () => {
    const tokenizer = folder();
    const { runs, file } = await play(scenario, { tokenizer, modes: ["all", "tokens11"] });
    // Each message has 2 tokens more than its text, and 2 open the reply.
    expect(runs.map((run) => column(run, "promptTokens"))).toEqual([
      [10, 20],
      [10, 11],
    ]);
    expect(runs[0].check).toBe("exact");
    expect(reportText(file)).toContain("tiny's tokenizer counted");
    expect(readFileSync(file, "utf8")).not.toContain(tokenizer);
  });

  test.each([
    ["a file of its own", "{{ 1 }}", { "tiny/chat_template.jinja": TEMPLATE }],
    ["a list", [{ name: "default", template: TEMPLATE }], {}],
  ])("may have its template in %s", async (_, template, others) => {
    const { count } = await loadCounter(folder(template, others));
    expect(count({ messages: [message("user", "Hi")] })).toBe(6);
  });

  test("hands a call's arguments to the template as an object", async () => {
    const template =
      "{% for m in messages %}{{ m.content }}{% for c in m.tool_calls or [] %}{{ c.function.arguments.id }}{% endfor %}{% endfor %}";
    const { count } = await loadCounter(folder(template));
    expect(count({ messages: withCall })).toBe("Hi7ok".length);
  });

  test("does not drop calls that its template has no place for", async () => {
    const { count } = await loadCounter(folder());
    expect(() => count({ messages: withCall })).toThrow("has no place for tools");
  });

  const doubling = (first) =>
    `{% set n = namespace(v=${first}) %}{% for i in range(99) %}{% set n.v = n.v + n.v %}{% endfor %}`;
  test.each([
    [null, "has no chat template"],
    ["{% for m in %}", "is not valid Jinja"],
    ["{{ raise_exception('No chats') }}", "refused the prompt: No chats"],
    ["Hello", "leaves out what the user says"],
    ["{% for i in range(9999999999) %}{% endfor %}", "does not seem to end"],
    ["{% for i in range(999) %}{% for j in range(999) %}.{% endfor %}{% endfor %}", "many steps"],
    ["{% macro f() %}{{ f() }}{% endmacro %}{{ f() }}", "does not seem to end"],
    [doubling("'x'"), "does not seem to end"],
    [doubling("[1]"), "does not seem to end"],
  ])("with the template %j is refused", async (template, problem) => {
    await expect(loadCounter(folder(template))).rejects.toThrow(problem);
  });

  test.each([
    ["version https://git-lfs.github.com/spec/v1", "only a Git LFS pointer"],
    ["[]", "is not what a model's would be"],
    ['{"model":{}}', "is not a tokenizer that can be used"],
  ])("with the tokenizer %j is refused", async (text, problem) => {
    const damaged = folder(TEMPLATE, { "tiny/tokenizer.json": text });
    await expect(loadCounter(damaged)).rejects.toThrow(problem);
  });

  test("must be named again to resume, and o200k need not be", async () => {
    const cutShort = async (tokenizer) => {
      const { file } = await play(scenario, { tokenizer, modes: ["all"] });
      const lines = readFileSync(file, "utf8").split("\n");
      const firstTurn = lines.findIndex((line) => line.includes('"type":"turn"'));
      writeFileSync(file, `${lines.slice(0, firstTurn + 1).join("\n")}\n`);
      return (options) => play(scenario, { resume: file, ...options });
    };
    const tokenizer = folder();
    const resume = await cutShort(tokenizer);
    await expect(resume({})).rejects.toThrow("Name it again with --tokenizer");
    await expect(resume({ tokenizer: "llama3" })).rejects.toThrow("changed from tiny/ to llama3");
    expect((await resume({ tokenizer })).runs[0].totalPromptTokens).toBe(30);
    // Each of these texts is one token: 3 + 2·5 and 3 + 4·5.
    expect((await (await cutShort("o200k"))({})).runs[0].totalPromptTokens).toBe(13 + 23);
  });
});

test.each([
  ["--tokenizer o200", 'Did you mean "o200k"?'],
  ["--tokenizer o200k --model llama3.2:1b", "a server counts for itself"],
])("ravi %s is refused", async (flags, problem) => {
  expect(await command(`ravi ${flags}`)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(problem),
  });
});
