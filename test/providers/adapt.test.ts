// Stand-ins for the models and servers that the tests' real Ollama cannot play.
import { describe, expect, test } from "vitest";
import { fakeOllama } from "../support/fake-ollama.ts";
import { connectTo } from "./connect-to.ts";
import { event, fakeService, SERVICES, wire } from "./fake-service.ts";

const limitOf = (body) => body.max_tokens ?? body.max_completion_tokens ?? body.options.num_predict;

async function open(provider: string, fault?: Parameters<typeof fakeService>[0]) {
  const { url, calls } = await fakeService(fault);
  const limits = () => calls.map(({ body }) => limitOf(body));
  return { ...(await connectTo(provider, url)), calls, limits };
}

/** Needs 500 tokens for its reasoning, which it shows, or only counts. */
function think(provider: string, { body, response }, shows = true) {
  const limit = limitOf(body);
  const answer =
    limit > 500 ? { text: "Hi", replyTokens: 501 } : { ending: "length", replyTokens: limit };
  const usage = { completion_tokens_details: { reasoning_tokens: Math.min(limit, 500) } };
  response.end(wire(provider, { ...answer, ...(shows ? { reasoning: "Hm" } : { usage }) }));
}

describe.each(SERVICES)("%s", (provider) => {
  test("a model that thinks is given room once, and one that does not is given none", async () => {
    const thinker = await open(provider, (call) => think(provider, call));
    expect(await thinker.ask(16)).toMatchObject({ text: "Hi", reasoning: "Hm" });
    const before = thinker.calls.length;
    await Promise.all([thinker.ask(120), thinker.ask(120)]);
    await thinker.ask(null);
    expect(thinker.limits().slice(before)).toEqual([4216, 4216, 1]);
    expect(thinker.notices).toHaveLength(1);

    const plain = await open(provider);
    for (const maxTokens of [16, null, 256]) await plain.ask(maxTokens);
    expect([plain.limits(), plain.notices]).toEqual([[16, 1, 256], []]);
  });

  test("reasoning that outgrows its room is no answer, even with no tag", async () => {
    const { ask } = await open(provider, ({ body, response }) => {
      const isHard = body.messages[0]!.content === "Hard";
      const cut = { text: "It may be Ravi", ending: "length", replyTokens: limitOf(body) };
      response.end(wire(provider, isHard ? cut : { text: "Hm.\n</think>\n\nHi" }));
    });
    expect((await ask()).text).toBe("Hi");
    expect(await ask(256, "Hard")).toMatchObject({
      text: "",
      reasoning: "It may be Ravi",
      cutBy: "reply-limit",
    });
  });

  test.each([
    ["is cut before its closing tag", "It may be Ravi", "length"],
    ["seems only to mention that tag", "It may be Ravi. I say:\n</think>\nHi", undefined],
  ])("a first reply that %s is settled by a trial", async (_name, text, ending) => {
    const { ask } = await open(provider, ({ body, response }) => {
      const limit = limitOf(body);
      const isTrial = body.messages[0]!.content.includes("17 + 25");
      const whole = { text: isTrial ? "Hm.</think>42" : "It may be Ravi. I say:\n</think>\nHi" };
      const short = { text: isTrial ? "Hm" : text, ending: isTrial ? "length" : ending };
      response.end(wire(provider, limit > 500 ? whole : { ...short, replyTokens: limit }));
    });
    await ask(null);
    expect(await ask()).toMatchObject({ text: "Hi", reasoning: "It may be Ravi. I say:" });
  });

  test("a model that is only wordy gets one trial, or none once a reply has ended", async () => {
    const wordy = ({ body, response }) => {
      const cut = { text: "It is Ravi, and", ending: "length", replyTokens: limitOf(body) };
      response.end(wire(provider, body.messages[0]!.content === "Long" ? cut : { text: "42" }));
    };
    const [first, later] = [await open(provider, wordy), await open(provider, wordy)];
    await later.ask();
    for (const { ask } of [first, first, later]) {
      expect((await ask(16, "Long")).text).toBe("It is Ravi, and");
    }
    expect(first.limits()).toEqual([16, 1024, 16]);
    expect(later.limits()).toEqual([256, 16]);
  });

  test("the answer of a model that thinks is cut at the limit, on screen too", async () => {
    const text = "one two three four five six";
    const { ask } = await open(provider, ({ response }) =>
      response.end(wire(provider, { reasoning: "Hm", text })),
    );
    await ask();
    let shown = "";
    expect(await ask(4, "Count", (piece) => (shown += piece))).toMatchObject({
      text: "one two three four",
      cutBy: "reply-limit",
      response: { pastLimit: " five six" },
    });
    expect(shown).toBe("one two three four");
  });

  test("a refusal of temperature 0 is met once, and told", async () => {
    const hasIt = (body) => JSON.stringify(body).includes('"temperature"');
    const { ask, calls, notices } = await open(
      provider,
      ({ body, refuse }) => hasIt(body) && refuse(400, "temperature is deprecated for this model"),
    );
    const replies = [await ask(), await ask(null)];
    expect(replies.map(({ request }) => hasIt(request))).toEqual([false, false]);
    expect(replies.map(({ request }) => limitOf(request))).toEqual([256, 1]);
    expect(calls.filter(({ body }) => hasIt(body))).toHaveLength(1);
    expect(notices[0]).toContain("refuses temperature 0");
  });

  test.each([
    ["Invalid 'max_output_tokens': integer below minimum value. Expected a value >= 16", 16],
    ["max_tokens must be at least 32", 32],
    ["max_tokens must be greater than 2", 3],
    ["max_tokens is too small", 16],
  ])("%s", async (said, least) => {
    const { ask, limits } = await open(
      provider,
      ({ body, refuse }) => limitOf(body) < least && refuse(400, said),
    );
    expect((await ask(null)).promptTokens).toBe(8);
    await ask(null);
    await ask(256);
    expect(limits()).toEqual([1, least, least, 256]);
  });

  test("a refusal that nothing mends is passed on", async () => {
    const { ask, limits } = await open(provider, ({ refuse }) => refuse(400, "Bad max_tokens"));
    await expect(ask(null)).rejects.toThrow("Bad max_tokens");
    expect(limits()).toEqual([1, 16]);
  });
});

test("OpenAI's reasoning models get the lowest effort that they accept", async () => {
  const { ask } = await open("openai", (call) => {
    const { body, refuse } = call;
    if (body.max_tokens) refuse(400, "'max_tokens' is not supported. Use 'max_completion_tokens'");
    else if ("temperature" in body) refuse(400, "'temperature' does not support 0");
    else if (body.chat_template_kwargs) refuse(400, "Unknown parameter");
    else if (body.reasoning_effort === "none") refuse(400, "Unsupported value: 'none'");
    else if (limitOf(body) === 1) refuse(400, "max_tokens or model output limit was reached");
    else think("openai", call, false);
  });
  const [probe, turn] = [await ask(null), await ask()];
  expect(probe.request).toMatchObject({ reasoning_effort: "minimal", max_completion_tokens: 64 });
  expect(turn).toMatchObject({
    text: "Hi",
    request: { reasoning_effort: "minimal", max_completion_tokens: 4352 },
  });
});

test("a Claude that thinks only now and then gets low effort, and room when it needs it", async () => {
  const { ask } = await open("anthropic", (call) => {
    if ("temperature" in call.body) call.refuse(400, "`temperature` is deprecated");
    else if (call.body.thinking) call.refuse(400, "thinking.type is not supported");
    else if (call.body.messages[0]!.content === "Hard") think("anthropic", call);
  });
  const output_config = { effort: "low" };
  expect((await ask()).request).toMatchObject({ output_config, max_tokens: 256 });
  expect(await ask(256, "Hard")).toMatchObject({ text: "Hi", request: { output_config } });
});

test("the room shrinks to what a server allows, but not for a prompt that cannot fit", async () => {
  const { ask } = await open("openai", (call) => {
    const isTooLong = limitOf(call.body) > 2000 || call.body.messages[0]!.content === "Long";
    if (!isTooLong) return think("openai", call);
    call.refuse(400, "The maximum context length is 2048, with 4352 in the completion");
  });
  expect((await ask()).request!.max_tokens).toBe(1280);
  await expect(ask(256, "Long")).rejects.toMatchObject({ failure: "overflow" });
  expect((await ask()).request!.max_tokens).toBe(1280);
});

test("a server that reasons without end is stopped", async () => {
  const endless = event({ choices: [{ delta: { reasoning: "Hm" } }] }).repeat(600);
  const { ask } = await open("openai", ({ response }) => void response.write(endless));
  await expect(ask(1)).rejects.toThrow("far past the reply limit");
});

describe("a server that refuses stream_options", () => {
  const REFUSAL = "Extra inputs are not permitted: stream_options";

  test("is still streamed from if it gives counts anyway", async () => {
    const { ask, calls } = await open(
      "openai",
      ({ body, refuse }) => body.stream_options && refuse(422, REFUSAL),
    );
    expect([(await ask()).promptTokens, (await ask()).promptTokens]).toEqual([8, 8]);
    expect(calls.map(({ body }) => body.stream)).toEqual([true, true, true]);
  });

  test("is otherwise asked for whole replies", async () => {
    const { ask, calls } = await open("openai", ({ body, refuse, response }) => {
      const choices = [
        { [body.stream ? "delta" : "message"]: { content: "Hi" }, finish_reason: "stop" },
      ];
      if (body.stream_options) return refuse(400, REFUSAL);
      if (body.stream) return response.end(event({ choices }));
      response.setHeader("content-type", "application/json");
      response.end(JSON.stringify({ choices, usage: { prompt_tokens: 9 } }));
    });
    expect([await ask(), await ask()]).toMatchObject(
      Array(2).fill({ text: "Hi", promptTokens: 9 }),
    );
    expect(calls.map(({ body }) => body.stream)).toEqual([true, true, false, false]);
  });
});

test.each([
  [{ thinking: { values: [true, false] } }, "m", false, 0],
  [{ thinking: { values: ["high", "medium", "low"] } }, "m", "low", 4096],
  [{ thinking: { values: [true] } }, "m", true, 4096],
  [{ details: { family: "gptoss" } }, "m", "low", 4096],
  [{}, "deepseek-r1:8b", true, 4096],
])("Ollama shows %j of %s, and is sent think: %j", async (shown, model, think, room) => {
  const show = { capabilities: ["completion", "thinking"], ...shown };
  const { url, chats } = await fakeOllama({ show, models: [{ name: model, digest: "1" }] });
  const { ask } = await connectTo("ollama", url, { model });
  await ask(null);
  await ask(256);
  expect(chats).toMatchObject([
    { think, options: { num_ctx: 4096 + room, num_predict: 1 } },
    { think, options: { num_ctx: 4096 + room, num_predict: 256 + room } },
  ]);
});
