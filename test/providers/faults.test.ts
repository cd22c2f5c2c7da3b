import { describe, expect, test } from "vitest";
import { cli, column } from "../support/cli.ts";
import { fakeService, SERVICES } from "./fake-service.ts";

async function play(provider: string, fault: Parameters<typeof fakeService>[0], more = "") {
  const { flags, calls } = await fakeService(fault);
  const result = await cli(`ada all ${flags(provider)} --format json ${more}`.trim());
  return { ...result, calls, run: result.json.runs[0] };
}

describe.each(SERVICES)("%s", (provider) => {
  test("a 429, a 503 and a connection dropped mid-reply double nothing", async () => {
    const { code, run, calls, stderr } = await play(provider, (call, number) => {
      if (number === 1) call.refuse(429, "Slow down", { "retry-after": "1" });
      if (number === 3) call.refuse(503, "Full");
      if (number === 5) call.response.write(call.pieces[0], () => call.response.destroy());
    });
    expect(code).toBe(0);
    expect(column(run, "reply")).toEqual(["Reply number 2.", "Reply number 4.", "Reply number 6."]);
    expect(calls.slice(0, 6).map(({ body }) => body.messages.length)).toEqual([1, 1, 3, 3, 5, 5]);
    expect(run.check).toBe("exact");
    expect(stderr).toContain("Retrying in 1 s: the server is busy (HTTP 429: Slow down).\n");
  });

  test("a server that stays busy is asked four times", async () => {
    const { code, calls, stderr } = await play(provider, ({ refuse }) => refuse(503, "Full"));
    expect([code, calls.length]).toEqual([1, 4]);
    expect(stderr).toContain("Try again later");
  });

  test("a silent server is given up on", async () => {
    const { code, stderr } = await play(provider, () => true, "--timeout 0.2");
    expect(code).toBe(1);
    expect(stderr).toMatch(/stayed silent for 0.2 s.*raise --timeout/);
  });

  test("so is one that falls silent mid-reply", async () => {
    const { run, stderr } = await play(
      provider,
      ({ response, pieces }) => void response.write(pieces[0]),
      "--timeout 0.2",
    );
    expect(run.turns[0].reply).toBeNull();
    expect(stderr).toContain("stayed silent");
  });

  test("a stream that ends early is not a reply", async () => {
    const { code, run } = await play(provider, ({ response, pieces }) => response.end(pieces[0]));
    expect(code).toBe(1);
    expect(run.turns).toMatchObject([
      { reply: null, promptTokens: null, error: { failure: "broken" } },
    ]);
  });

  test("an error inside a stream is passed on", async () => {
    const error = {
      openai: 'data: {"error":{"message":"Out of memory"}}\n\n',
      anthropic: 'event: error\ndata: {"error":{"type":"api_error","message":"Out of memory"}}\n\n',
      "ollama-cloud": '{"error":"Out of memory"}\n',
    }[provider];
    const { run } = await play(provider, ({ response, pieces }) =>
      response.end(pieces[0]! + error),
    );
    expect(run.turns[0].error.message).toContain("the server's answer broke off (Out of memory");
  });

  test("a proxy's page is named, and stdout stays JSON", async () => {
    const { code, stderr } = await play(provider, ({ response }) =>
      response.writeHead(502, { "content-type": "text/html" }).end("<h1>Bad Gateway</h1>"),
    );
    expect(code).toBe(1);
    expect(stderr).toMatch(/Not an \S+ response from .*HTTP 502: a web page/);
  });

  test.each([
    [404, "No such model", "Check --model"],
    [500, "Upstream timed out", "the server failed (HTTP 500: Upstream timed out)"],
    [400, "Roles must alternate", "whole exchanges, such as pairs2"],
  ])("HTTP %i, %s", async (status, said, advice) => {
    const { code, run } = await play(provider, ({ refuse }) => refuse(status, said));
    expect(code).toBe(1);
    expect(run.turns[0].error.message).toContain(advice);
  });

  test("a refusal of temperature 0 names the flag, and a run with it is labelled", async () => {
    const { flags } = await fakeService(
      ({ body, refuse }) =>
        JSON.stringify(body).includes('"temperature":0') && refuse(400, "temperature is fixed"),
    );
    expect((await cli(`ada all ${flags(provider)}`)).stderr).toContain("--default-temperature");
    const { code, text } = await cli(`ada all ${flags(provider)} --default-temperature`);
    expect(code).toBe(0);
    expect(text).toContain("WITHOUT temperature 0");
  });
});

test.each(["3600", new Date(Date.now() + 3_600_000).toUTCString()])(
  "a Retry-After an hour away is reported, not waited for",
  async (value) => {
    const { calls, stderr } = await play("openai", ({ refuse }) =>
      refuse(429, "Limit", { "retry-after": value }),
    );
    expect(calls).toHaveLength(1);
    expect(stderr).toMatch(/Try again in \d,\d+ s/);
  },
);

test("an account with no credit is not asked again", async () => {
  const { calls, stderr } = await play("openai", ({ refuse }) => refuse(429, "insufficient_quota"));
  expect(calls).toHaveLength(1);
  expect(stderr).toContain("no credit");
});
