import { describe, expect, test } from "vitest";
import { column } from "../support/cli.ts";
import { command } from "../support/command.ts";
import { event, fakeService, SERVICES } from "./fake-service.ts";

const ONE_TURN = "ravi none --turns 1 --format json";

describe("the notice before a paid run", () => {
  const most = (stderr: string) =>
    Number(/^This run takes at most (\d+) requests/.exec(stderr)![1]);

  test.each([
    "ravi",
    "ravi all",
    "ravi none",
    "ravi none --replay",
    "ravi all --turns 1",
    "ravi --replay --repeat 2",
    "ravi --repeat 3 --concurrency 4",
    "ravi tokens60 last4+facts+summary pairs1+search+first user-only",
    "ravi pairs1+summary --replay --repeat 2",
    "sessions",
  ])("is a true bound for %s", async (args) => {
    const { flags, calls } = await fakeService();
    const { code, stderr } = await command(`${args} ${flags("openai")}`);
    expect(code).toBe(0);
    expect(calls.length).toBeGreaterThan(most(stderr) / 4);
    expect(calls.length).toBeLessThanOrEqual(most(stderr));
  });

  test.each(SERVICES)(
    "holds on %s when the check fails and sizes are doubted",
    async (provider) => {
      const { flags, calls } = await fakeService(({ body, pieces, response }) => {
        if (body.messages.length < 5) return;
        response.end(
          pieces.join("").replace(/(prompt_tokens|input_tokens|prompt_eval_count)":/g, "$&9"),
        );
      });
      const { stderr, json } = await command(`ravi all ${flags(provider)} --format json`);
      expect(json.runs[0].check).toBe("failed");
      expect(calls.length).toBeLessThanOrEqual(most(stderr));
    },
  );
});

describe("openai", () => {
  test("a missing count is unknown", async () => {
    const { flags } = await fakeService(({ response }) =>
      response.end(event({ choices: [{ delta: { content: "Hi" }, finish_reason: "length" }] })),
    );
    const { json } = await command(`${ONE_TURN} ${flags("openai")}`);
    expect(json.runs[0].turns).toMatchObject([
      { reply: "Hi", cut: true, promptTokens: null, cachedTokens: null, replyTokens: null },
    ]);
  });

  test("a reasoning model gets the other limit, and room to answer a probe", async () => {
    const { flags, calls } = await fakeService(({ body, refuse }) => {
      if (body.max_tokens)
        refuse(400, "'max_tokens' is not supported. Use 'max_completion_tokens'.");
      else if (body.max_completion_tokens === 1) refuse(400, "The model output limit was reached.");
    });
    const { code, json, stderr } = await command(`${ONE_TURN} ${flags("openai")} --max-reply 20`);
    expect([code, json.runs[0].check]).toEqual([0, "exact"]);
    expect(stderr).toContain("each probe allows it 64");
    expect(calls.slice(0, 4).map(({ body }) => body.max_completion_tokens)).toEqual([
      undefined,
      20,
      1,
      64,
    ]);
  });

  test("a reply limit that reasoning uses up names the flag", async () => {
    const { flags } = await fakeService(({ refuse }) =>
      refuse(400, "Model output limit was reached"),
    );
    expect((await command(`${ONE_TURN} ${flags("openai")}`)).stderr).toContain("Raise --max-reply");
  });

  test("a server that cannot list its models asks for --model", async () => {
    const { url } = await fakeService(({ refuse }) => refuse(404, "No route"));
    const { code, stderr } = await command(`ravi --provider openai --host ${url}`);
    expect(code).toBe(1);
    expect(stderr).toContain("No --model was given");
  });
});

describe("anthropic", () => {
  test("the three input counts are added, and a later null changes none", async () => {
    const start = {
      input_tokens: 5,
      cache_creation_input_tokens: 20,
      cache_read_input_tokens: 100,
    };
    const end = { input_tokens: null, cache_read_input_tokens: null, output_tokens: 7 };
    const { flags, calls } = await fakeService(({ response }) =>
      response.end(
        event({ type: "message_start", message: { usage: start } }) +
          event({
            type: "content_block_delta",
            delta: { type: "thinking_delta", thinking: "Hm" },
          }) +
          event({ type: "content_block_delta", delta: { type: "text_delta", text: "Hi" } }) +
          event({ type: "message_delta", delta: { stop_reason: "max_tokens" }, usage: end }),
      ),
    );
    const { json } = await command(`${ONE_TURN} ${flags("anthropic")} --system Be-brief`);
    expect(json.runs[0].turns).toMatchObject([
      { reply: "Hi", cut: true, promptTokens: 125, cachedTokens: 100, replyTokens: 7 },
    ]);
    expect(calls[0]!.body).toMatchObject({ system: "Be-brief", messages: [{ role: "user" }] });
  });

  test("being overloaded mid-stream is retried", async () => {
    const overloaded = event({
      type: "error",
      error: { type: "overloaded_error", message: "Busy" },
    });
    const { flags } = await fakeService(
      ({ response, pieces }, number) => number === 1 && response.end(pieces[0] + overloaded),
    );
    const { json } = await command(`${ONE_TURN} ${flags("anthropic")}`);
    expect(column(json.runs[0], "reply")).toEqual(["Reply number 2."]);
  });
});

test("--concurrency has that many requests open at once", async () => {
  const held: (() => void)[] = [];
  const { flags } = await fakeService(({ response, pieces }, number) => {
    if (number > 3) return;
    // None of the first three is answered until all have arrived.
    if (held.push(() => response.end(pieces.join(""))) === 3) held.forEach((answer) => answer());
    return true;
  });
  const { json } = await command(
    `ada all --repeat 3 --concurrency 3 ${flags("openai")} --format json`,
  );
  expect(json.runs).toMatchObject(Array(3).fill({ complete: true, check: "exact" }));
});
