import { chmodSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { settingsOf } from "../../src/core/defaults.ts";
import { connectOptionsOf } from "../../src/node/options.ts";
import { connect } from "../../src/providers/connect.ts";
import { scratch } from "../support/cli.ts";
import { command } from "../support/command.ts";
import { fakeOllama } from "../support/fake-ollama.ts";
import { contextWith } from "./connect-to.ts";

const ONE_TURN = "ravi none --turns 1";
const atDefaultPort = ({ port }: { port: number }) => ({ env: { TEST_DEFAULT_PORT: `${port}` } });
const other = { models: [{ name: "qwen2.5:3b", digest: "q" }] };

test("a request fixes the sampling, and forbids silent truncation", async () => {
  const { url, chats } = await fakeOllama();
  await command(`${ONE_TURN} --host ${url} --num-ctx 512 --max-reply 9`);
  expect(chats[0]).toMatchObject({
    model: "llama3.2:1b",
    think: false,
    truncate: false,
    shift: false,
    options: { temperature: 0, num_ctx: 512, num_predict: 9 },
  });
  expect(chats[0]).not.toHaveProperty("temperature");
});

describe("which server answers", () => {
  test("the default port, when nothing is named", async () => {
    const { json } = await command(`${ONE_TURN} --format json`, atDefaultPort(await fakeOllama()));
    expect(json.runs[0]).toMatchObject({ provider: "ollama", model: "llama3.2:1b" });
  });

  test("--host before OLLAMA_HOST, and that before the default port", async () => {
    const [flag, variable, usual] = [await fakeOllama(), await fakeOllama(), await fakeOllama()];
    const env = { ...atDefaultPort(usual).env, OLLAMA_HOST: `0.0.0.0:${variable.port}` };
    const turns = () => [flag, variable, usual].map((server) => server.turns().length);
    await command(`${ONE_TURN} --host ${flag.url}`, { env });
    expect(turns()).toEqual([1, 0, 0]);
    await command(ONE_TURN, { env });
    expect(turns()).toEqual([1, 1, 0]);
  });

  test("scripted, when there is none and nothing was named", async () => {
    const { code, text } = await command(ONE_TURN);
    expect(code).toBe(0);
    expect(text).toMatch(/no model ran.*For one, install Ollama/);
  });

  test.each([
    ["--provider ollama", {}],
    ["--model llama3.2:1b", {}],
    ["", { LLM_PROVIDER: "ollama" }],
    ["", { HISTORY_LAB_MODEL: "llama3.2:1b" }],
  ])("never scripted after %s %j", async (flags, env) => {
    const { code, stdout, stderr } = await command(`${ONE_TURN} ${flags}`.trim(), { env });
    expect([code, stdout]).toEqual([1, ""]);
    expect(stderr).toContain("Nothing answers at http://127.0.0.1:11434 (the default)");
  });

  test("a dead server's address comes with where it was named", async () => {
    const { url, stop } = await fakeOllama();
    stop();
    const { code, stderr } = await command(ONE_TURN, { env: { OLLAMA_HOST: url } });
    expect(code).toBe(1);
    expect(stderr).toContain(`${url} (from OLLAMA_HOST)`);
  });

  test.each([
    [200, "<html>Log in</html>"],
    [502, "<html>Bad Gateway</html>"],
    [200, "OK"],
  ])("HTTP %i with %s is not Ollama", async (status, page) => {
    const proxy = await fakeOllama({
      any: (_, response) => !!response.writeHead(status, { "x-should-retry": "false" }).end(page),
    });
    const named = await command(`${ONE_TURN} --host ${proxy.url}`);
    expect([named.code, named.stdout]).toEqual([1, ""]);
    expect(named.stderr).toContain("Not an Ollama response");

    const unnamed = await command(ONE_TURN, atDefaultPort(proxy));
    expect(unnamed.text).toMatch(/no model ran/);
    expect(unnamed.stderr).toContain("Not an Ollama response");
  });

  test.skipIf(process.platform === "win32")("an ollama that will not start says why", async () => {
    const PATH = scratch({ ollama: "#!/bin/sh\necho 'Error: no room' >&2\nexit 1\n" });
    chmodSync(join(PATH, "ollama"), 0o755);
    const named = await command(`${ONE_TURN} --provider ollama`, { env: { PATH } });
    expect(named.code).toBe(1);
    expect(named.stderr).toContain("did not start (Error: no room)");
    expect((await command(ONE_TURN, { env: { PATH } })).text).toMatch(/no model ran.*ollama serve/);
  });
});

async function ollamaThatPulls(name: string) {
  const models = [...other.models];
  return fakeOllama({
    models,
    any(request, response) {
      if (request.url !== "/api/pull") return;
      models.push({ name, digest: "new" });
      response.end('{"status":"pulling","total":8e6,"completed":2e6}\n{"status":"success"}\n');
      return true;
    },
  });
}

describe("a missing model", () => {
  test("is pulled if it was named", async () => {
    const { url, chats } = await ollamaThatPulls("tiny:latest");
    const { code, stderr } = await command(`${ONE_TURN} --host ${url} --model tiny`);
    expect([code, chats[0]!.model]).toEqual([0, "tiny:latest"]);
    expect(stderr).toContain("Pulling tiny");
  });

  test("that cannot be pulled names the installed ones", async () => {
    const { url } = await fakeOllama(other);
    const { code, stderr } = await command(`${ONE_TURN} --host ${url} --model tiny`);
    expect(code).toBe(1);
    expect(stderr).toMatch(/cannot pull it.*file does not exist.*It has qwen2.5:3b/);
  });

  test.each([
    ["ollama_chat/qwen2.5:3b", "--provider ollama --model qwen2.5:3b"],
    ["openai/qwen3-14b", "--provider openai --model qwen3-14b"],
  ])("spelt %s is not pulled", async (model, advice) => {
    const { url, paths } = await fakeOllama(other);
    const { code, stderr } = await command(`${ONE_TURN} --host ${url} --model ${model}`);
    expect(code).toBe(1);
    expect(stderr).toContain(advice);
    expect(paths).not.toContain("/api/pull");
  });

  test("is never pulled unasked", async () => {
    const server = await fakeOllama(other);
    const unnamed = await command(ONE_TURN, atDefaultPort(server));
    expect(unnamed.text).toMatch(/no model ran.*ollama pull llama3.2:1b/);
    const named = await command(`${ONE_TURN} --host ${server.url}`);
    expect([named.code, named.stdout]).toEqual([1, ""]);
    expect(server.paths).not.toContain("/api/pull");
  });

  test.each([
    [
      "Download llama3.2:1b (1.3 GB)",
      "ollama",
      "llama3.2:1b",
      [["█████░░░░░░░░░░░░░░░ 2 of 8 MB"], ["success"]],
    ],
    ["Use qwen2.5:3b", "ollama", "qwen2.5:3b", []],
    ["Use no model", "scripted", "llama3.2:1b", []],
  ])("is offered on a terminal: %s", async (answer, provider, model, bars) => {
    const { url: host } = await ollamaThatPulls("llama3.2:1b");
    const progress = vi.fn();
    const choose = async (_, choices) => choices.find(({ name }) => name.startsWith(answer)).value;
    const context = contextWith({ progress, choose });
    const { server } = await connect(connectOptionsOf({ host }, settingsOf({}), 1, context));
    expect(server).toMatchObject({ provider, model });
    expect(progress.mock.calls).toEqual(bars);
  });
});
