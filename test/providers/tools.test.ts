// The twin never calls a tool, so a fake server stands in for a model that does.
import { expect, test } from "vitest";
import { message, replyMessage, toolResult } from "../../src/core/message.ts";
import { toolCall } from "../../src/core/tools.ts";
import { anthropicMessages } from "../../src/providers/wire-messages.ts";
import { play } from "../support/play.ts";
import { event, fakeService } from "./fake-service.ts";

const CALLS = {
  openai:
    event({
      choices: [{ delta: { tool_calls: [{ function: { name: "f", arguments: '{"n"' } }] } }],
    }) +
    event({
      choices: [
        {
          delta: { tool_calls: [{ function: { arguments: ":1}" } }] },
          finish_reason: "tool_calls",
        },
      ],
      usage: { prompt_tokens: 9 },
    }),
  anthropic:
    event({
      type: "content_block_start",
      content_block: { type: "tool_use", name: "f", input: {} },
    }) +
    event({
      type: "content_block_delta",
      delta: { type: "input_json_delta", partial_json: '{"n":1}' },
    }) +
    event({
      type: "message_delta",
      delta: { stop_reason: "tool_use" },
      usage: { input_tokens: 9 },
    }),
  "ollama-cloud": `${JSON.stringify({
    message: { tool_calls: [{ function: { name: "f", arguments: { n: 1 } } }] },
    done: true,
    prompt_eval_count: 9,
  })}\n`,
};

test.each(Object.entries(CALLS))(
  "on %s, a model's own call is its reply",
  async (provider, wire) => {
    const { url } = await fakeService(({ response }) => !!response.end(wire));
    const scenario = { tools: { name: "f" }, turns: ["Hi"] };
    const { runs } = await play(scenario, { provider, host: url, model: "m", modes: ["none"] });
    expect(runs[0].turns[0]).toMatchObject({ reply: '→ f {"n":1}', error: null });
  },
);

test("Anthropic is sent no empty message, and no call id twice", () => {
  const step = [replyMessage("", [toolCall("f:0", "f", "{}")]), toolResult("f:0", "ok")];
  const use = (id) => ({
    role: "assistant",
    content: [{ type: "tool_use", id, name: "f", input: {} }],
  });
  const result = (id) => ({
    role: "user",
    content: [{ type: "tool_result", tool_use_id: id, content: "ok" }],
  });
  expect(
    anthropicMessages([message("user", "Hi"), ...step, ...step, message("assistant", " ")]),
  ).toEqual([
    { role: "user", content: "Hi" },
    use("f_0"),
    result("f_0"),
    use("f_0_2"),
    result("f_0_2"),
    { role: "assistant", content: "…" },
  ]);
});
