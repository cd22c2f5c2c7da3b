// What the server of `ui` refuses. The page itself is tested in test/browser.
import { existsSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { scratch } from "../support/cli.ts";
import { command } from "../support/command.ts";
import { listen } from "../support/fake-ollama.ts";
import { startUi } from "../support/ui.ts";

/** `fetch` will not send a Host of our choosing. */
function ask(url: string, headers = {}, order?: object) {
  return new Promise<[number, string]>((resolve, reject) =>
    request(url, { headers, method: order ? "POST" : "GET" }, async (response) =>
      resolve([response.statusCode!, await text(response)]),
    )
      .on("error", reject)
      .end(order && JSON.stringify(order)),
  );
}

test("it answers only its own page, and opens or runs nothing that the page names", async () => {
  const mode = 'import fs from "node:fs"; fs.writeFileSync("ran", ""); export default () => [];';
  const cwd = scratch({ "mode.mjs": mode, "private/s.yaml": "turns: [Hi]" });
  const { url, child, ended } = await startUi("--provider scripted", { cwd });
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);

  const ravi = { scenario: "ravi", modes: [] };
  for (const headers of [
    { host: "other.example" },
    { host: "localhost.other.example" },
    { origin: "https://other.example" },
    { origin: "http://127.0.0.1:1" },
    { origin: "null" },
    { "sec-fetch-site": "cross-site" },
  ]) {
    expect((await ask(`${url}api/home`, headers))[0]).toBe(403);
    expect((await ask(`${url}api/play`, headers, ravi))[0]).toBe(403);
  }
  for (const [path, order] of [
    ["play", { scenario: "ravi", modes: ["./mode.mjs"] }],
    ["play", { scenario: "private/s.yaml", modes: [] }],
    ["chat", { mode: "./mode.mjs", text: "Hi" }],
    ["chat", { chat: "private/s.yaml", mode: "all", text: "Hi" }],
  ] as const) {
    expect((await ask(`${url}api/${path}`, {}, order))[1]).toMatch(
      /^{"type":"ended","problem":"[^\n]+\n$/,
    );
  }
  expect(await ask(`${url}api/run?name=private/s.yaml`)).toEqual([
    400,
    'There is no saved run "private/s.yaml".',
  ]);
  expect([existsSync(join(cwd, "ran")), existsSync(join(cwd, "results"))]).toEqual([false, false]);

  expect((await ask(`${url}api/play`, { origin: url.slice(0, -1) }, ravi))[1]).toMatch(
    /{"type":"ended"}\n$/,
  );
  const [{ name }] = JSON.parse((await ask(`${url}api/home`))[1]).runs;
  expect((await ask(`${url}api/run?name=${name}`))[0]).toBe(200);
  expect((await ask(`${url}api/run?name=../results/${name}`))[0]).toBe(400);
  child.kill("SIGINT");
  expect((await ended).stderr).not.toContain("Error");
});

test("the page is never handed the key", async () => {
  const key = "sk-not-for-the-page-0123456789";
  const seen = [];
  const service = await listen(({ headers }, response) => {
    seen.push(headers.authorization);
    response.writeHead(400).end(JSON.stringify({ error: { message: `Wrong key: ${key}` } }));
  });
  const env = { OPENAI_API_KEY: key, OPENAI_BASE_URL: `${service.url}/v1` };
  const { url } = await startUi("--provider openai --model m", { env });
  const played = await ask(`${url}api/play`, {}, { scenario: "cs3940", modes: ["all"] });
  expect(seen).toContain(`Bearer ${key}`);
  expect(played[1]).toContain("Wrong key");
  expect([played, await ask(url), await ask(`${url}api/home`)].join()).not.toContain(key);
});

test("a port that is taken is named", async () => {
  const { port } = await listen(() => {});
  const { code, stderr } = await command(`ui --provider scripted --no-open --port ${port}`);
  expect([code, stderr]).toEqual([2, expect.stringContaining(`Cannot listen on port ${port}`)]);
});
