// Replies and refusals that look like something that they are not.
import { expect, test } from "vitest";
import { ReplyStream } from "../../src/cli/chat/reply-stream.ts";
import { splitReasoning } from "../../src/providers/reasoning.ts";
import { connectTo } from "./connect-to.ts";
import { fakeService, wire } from "./fake-service.ts";

async function open(fault: Parameters<typeof fakeService>[0]) {
  const { url, calls } = await fakeService(fault);
  const limits = () => calls.map(({ body }) => Object(body).max_tokens);
  return { ...(await connectTo("openai", url)), limits };
}

test.each([
  "<think> is the tag that Ravi asked about, and </think> closes it.",
  "<think> opens a model's reasoning.",
])("%j only mentions the tag, and stays whole", async (text) => {
  const { ask, limits } = await open(({ response }) => response.end(wire("openai", { text })));
  const reply = await ask();
  expect([reply.text, reply.reasoning, limits()]).toEqual([text, undefined, [256]]);

  let shown = "";
  const stream = new ReplyStream((piece) => (shown += piece), 100);
  for (const letter of text) stream.add(letter);
  stream.end();
  expect(shown).toBe(`Model: ${text}\n`);
});

test.each([
  ["<think> so it is 42.</think>42", true, "so it is 42.", "42"],
  ["<think> let me see </think> Yes.", true, "let me see", "Yes."],
  ["<think> so it may be", false, "so it may be", ""],
])("%j is still reasoning", (content, hasEnded, reasoning, text) => {
  expect(splitReasoning(content, hasEnded)).toMatchObject({ reasoning, text });
});

test("a reply limit that is too high is not an overflow", async () => {
  const said =
    "`max_tokens` must be less than or equal to `200`, the maximum value for `max_tokens` is " +
    "less than the `context_window` for this model";
  const { ask, limits } = await open(({ refuse }) => refuse(400, said));
  await expect(ask()).rejects.toMatchObject({
    failure: "refused",
    message: expect.stringMatching(/Lower --max-reply$/),
  });
  expect(limits()).toEqual([256]);
});

test.each([
  ["max_tokens is over this key's budget", [256, 256]],
  ["`max_tokens` must be greater than `thinking.budget_tokens`", [256, 4096, 4096]],
])("after the refusal %j, the limits are %j", async (said, expected) => {
  const { ask, limits } = await open(({ refuse }) => limits().length === 1 && refuse(400, said));
  await Promise.allSettled([ask()]);
  await ask();
  expect(limits()).toEqual(expected);
});

test("a refusal that outlasts leaving the temperature out does not advise leaving it out", async () => {
  const { ask } = await open(({ refuse }) => refuse(400, "temperature is required"));
  await expect(ask()).rejects.toThrow(
    /^the server refused the request \(HTTP 400: temperature is required\)$/,
  );
});
