import { describe, expect, test, vi } from "vitest";
import { settingsOf } from "../../src/core/defaults.ts";
import { connectOptionsOf } from "../../src/node/options.ts";
import { ollamaClient } from "../../src/providers/ollama.ts";
import { keyFor } from "../../src/providers/service-connect.ts";
import { checkSameService, routeTo, SERVICES as TABLE } from "../../src/providers/services.ts";
import { cli } from "../support/cli.ts";
import { command } from "../support/command.ts";
import { fakeService, savedText, SERVICES } from "./fake-service.ts";
import { contextWith } from "./connect-to.ts";

const KEYS = { OPENAI_API_KEY: "key-o", ANTHROPIC_API_KEY: "key-a", OLLAMA_API_KEY: "key-c" };
const ONE_TURN = "ravi none --turns 1";
const ui = { notice() {}, progress() {} };

describe("where a key goes", () => {
  const LAB = "https://lab.example/v1";
  test.each([
    ["openai", undefined, undefined, "https://api.openai.com/v1", "key-o"],
    ["anthropic", undefined, undefined, "https://api.anthropic.com", "key-a"],
    ["ollama-cloud", undefined, LAB, "https://ollama.com", "key-c"],
    ["openai", undefined, LAB, LAB, "key-o"],
    ["anthropic", undefined, LAB, "https://lab.example", "key-a"],
    ["openai", "https://lab.example/", LAB, LAB, "key-o"],
    ["openai", "https://api.openai.com", undefined, "https://api.openai.com/v1", "key-o"],
    ["openai", "https://api.openai.com", LAB, "https://api.openai.com/v1", undefined],
    ["openai", "http://lab.example/v1", LAB, "http://lab.example/v1", undefined],
    ["openai", "localhost:8080", undefined, "http://localhost:8080/v1", undefined],
    ["anthropic", "localhost:8080/v1", LAB, "http://localhost:8080", undefined],
    [
      "ollama-cloud",
      "https://ollama.com.example",
      undefined,
      "https://ollama.com.example",
      undefined,
    ],
  ] as const)("%s with --host %s and base URL %s: %s gets %s", (service, host, base, url, key) => {
    const env = { ...KEYS, OPENAI_BASE_URL: base, ANTHROPIC_BASE_URL: base };
    expect(routeTo(TABLE.get(service), { host, env })).toMatchObject({ address: { url }, key });
  });

  test("a base URL must say whether it is https", () => {
    const env = { OPENAI_BASE_URL: "lab.example/v1" };
    expect(() => routeTo(TABLE.get("openai"), { env })).toThrow(
      "OPENAI_BASE_URL must start with https://",
    );
  });

  test("what began on a private server is not resumed at the maker", () => {
    const server = {
      provider: "openai" as const,
      model: "m",
      url: LAB,
      version: null,
      digest: null,
    };
    expect(() => checkSameService(server, { env: KEYS })).toThrow(`started on ${LAB}`);
    expect(() => checkSameService(server, { env: { OPENAI_BASE_URL: LAB } })).not.toThrow();
  });
});

describe("a missing key", () => {
  const route = routeTo(TABLE.get("openai"), { env: {} });

  test("is asked for on a terminal", async () => {
    expect(await keyFor(route, { ...ui, askSecret: async () => " typed " })).toBe("typed");
  });

  test("is an error elsewhere, and when nothing is typed", async () => {
    await expect(keyFor(route, ui)).rejects.toThrow("Set OPENAI_API_KEY");
    await expect(keyFor(route, { ...ui, askSecret: async () => "" })).rejects.toThrow("Set OPENAI");
  });

  test.each([{ host: "localhost", env: {} }, { env: { OPENAI_BASE_URL: "http://localhost" } }])(
    "is not asked for with %j",
    async (where) => {
      const askSecret = vi.fn();
      expect(
        await keyFor(routeTo(TABLE.get("openai"), where), { ...ui, askSecret }),
      ).toBeUndefined();
      expect(askSecret).not.toHaveBeenCalled();
    },
  );
});

test("a key that was pasted with curly quotes is refused without being shown", async () => {
  const route = routeTo(TABLE.get("openai"), { env: { OPENAI_API_KEY: "“secret”" } });
  await expect(keyFor(route, ui)).rejects.toThrow(/^OPENAI_API_KEY holds a [^“]*$/);
});

test("a key alone chooses no provider", async () => {
  const { url, calls } = await fakeService();
  const env = { ...KEYS, OPENAI_BASE_URL: url, ANTHROPIC_BASE_URL: url };
  const { json } = await command(`${ONE_TURN} --format json`, { env });
  expect(json.runs[0].provider).toBe("scripted");
  expect(calls).toEqual([]);
});

test.each(SERVICES)("%s sends --host nothing from the environment", async (provider) => {
  const { flags, calls } = await fakeService();
  const env = {
    ...KEYS,
    ANTHROPIC_AUTH_TOKEN: "key-token",
    ANTHROPIC_CUSTOM_HEADERS: "X-Gateway: key-header",
    ANTHROPIC_LOG: "debug",
    OPENAI_ADMIN_KEY: "key-admin",
    OPENAI_CUSTOM_HEADERS: "Authorization: key-header",
    OPENAI_ORG_ID: "key-org",
    OPENAI_PROJECT_ID: "key-project",
    OPENAI_LOG: "debug",
  };
  // An SDK may read these as it loads, and log to the real stdout, so this takes a new process.
  const { code, json } = await cli(`${ONE_TURN} ${flags(provider)} --format json`, { env });
  expect([code, json.status]).toEqual([0, "complete"]);
  expect(calls).not.toEqual([]);
  expect(JSON.stringify(calls.map(({ headers }) => headers))).not.toMatch(/key|auth|unused/);
});

test.each([
  ["openai", "OPENAI", { authorization: "Bearer key-o" }],
  ["anthropic", "ANTHROPIC", { authorization: "Bearer key-a", "x-api-key": "key-a" }],
])(
  "%s sends its key to its base URL, and blanks an echo of it",
  async (provider, name, headers) => {
    const { url, calls } = await fakeService((call) =>
      call.refuse(401, `Bad key ${call.headers.authorization}`),
    );
    const env = { ...KEYS, LLM_PROVIDER: provider, [`${name}_BASE_URL`]: url };
    const { code, stdout, stderr, cwd } = await command(`${ONE_TURN} --model m`, { env });
    expect(calls[0]!.headers).toMatchObject(headers);
    expect(code).toBe(1);
    expect(stderr).toContain(`Bad key Bearer ***). Check ${name}_API_KEY`);
    expect(stdout + stderr + savedText(cwd)).not.toContain("key-");
  },
);

test("Ollama Cloud's key goes as a bearer token", async () => {
  const { url, calls } = await fakeService();
  const options = connectOptionsOf({}, settingsOf({}), 1, contextWith());
  const client = ollamaClient({ address: { url, source: "a test" }, key: "key-c" }, options);
  await client.api.chat({ model: "m", messages: [], stream: true });
  expect(calls[0]!.headers.authorization).toBe("Bearer key-c");
});

test("a redirect is not followed", async () => {
  const elsewhere = await fakeService();
  const { url } = await fakeService(({ refuse }) => refuse(307, "", { location: elsewhere.url }));
  const env = { ...KEYS, OPENAI_BASE_URL: url };
  const { code, stderr } = await command(`${ONE_TURN} --provider openai --model m`, { env });
  expect([code, elsewhere.calls.length]).toEqual([1, 0]);
  expect(stderr).toContain("HTTP 307");
});

describe.each(SERVICES)("a password in the address of %s", (provider) => {
  test.each([200, 401])("is sent, and never shown or saved (HTTP %i)", async (status) => {
    const { port, calls } = await fakeService(
      ({ refuse }) => status === 401 && refuse(401, "hunter2 is wrong"),
    );
    const host = `http://ann:hunter2@127.0.0.1:${port}`;
    const { code, stdout, stderr, cwd } = await command(
      `ravi all --provider ${provider} --model m --host ${host}`,
    );
    expect(code).toBe(status === 200 ? 0 : 1);
    expect(calls[0]!.headers.authorization).toBe("Basic YW5uOmh1bnRlcjI=");
    expect(stdout + stderr + savedText(cwd)).not.toMatch(/hunter2|YW5uOmh1/);
  });
});
