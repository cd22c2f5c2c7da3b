import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import type { AddressInfo, Server, Socket } from "node:net";
import { join } from "node:path";
import { createServer as createTlsServer } from "node:tls";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { settingsOf } from "../../src/core/defaults.ts";
import { connectOptionsOf } from "../../src/node/options.ts";
import { cleanEnv, cli, scratch } from "../support/cli.ts";
import { ask } from "./ask.ts";
import { fakeService, savedText } from "./fake-service.ts";
import { contextWith } from "./connect-to.ts";

const LOGIN = "Basic YW5uOmh1bnRlcjI=";
const hasOpenssl = spawnSync("openssl", ["version"]).status === 0;

async function portOf(server: Server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  server.on("connection", (socket) => void socket.on("error", () => {}));
  onTestFinished(() => void server.close());
  return (server.address() as AddressInfo).port;
}

function splice(socket: Socket, port: number) {
  const onward = connect(port, "127.0.0.1").on("error", () => {});
  socket.on("error", () => {}).on("close", () => onward.destroy());
  socket.pipe(onward).pipe(socket);
}

/** Whatever name it is asked for, it goes to `port` on this machine, unless it has a `refusal`. */
async function fakeProxy(port: number, refusal?: number | "silence") {
  const asked: string[] = [];
  const server = createServer((incoming, response) => {
    const { method, url, headers } = incoming;
    asked.push(`${method} ${url} ${headers["proxy-authorization"]}`);
    if (refusal === "silence") return;
    if (refusal) return void response.writeHead(refusal).end(`No hunter2, no ${LOGIN}`);
    const onward = { host: "127.0.0.1", port, method, path: new URL(url!).pathname };
    incoming.pipe(request(onward, (answer) => answer.pipe(response)));
  }).on("connect", ({ url, headers }, socket: Socket) => {
    asked.push(`CONNECT ${url} ${headers["proxy-authorization"]}`);
    if (refusal === "silence") return;
    if (refusal) return void socket.end(`HTTP/1.1 ${refusal} No\r\n\r\n`);
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    splice(socket, port);
  });
  const host = `127.0.0.1:${await portOf(server)}`;
  return { asked, server, url: `http://${host}`, withLogin: `http://ann:hunter2@${host}` };
}

/** The fake service behind TLS, with a certificate for llm.test that nobody has vouched for. */
async function privateService() {
  const cwd = scratch();
  const args =
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key.pem -out cert.pem -subj /CN=llm.test -addext subjectAltName=DNS:llm.test";
  spawnSync("openssl", args.split(" "), { cwd });
  const [key, cert] = ["key.pem", "cert.pem"].map((name) => readFileSync(join(cwd, name)));
  const service = await fakeService();
  const server = createTlsServer({ key, cert }, (socket) => splice(socket, service.port));
  return { calls: service.calls, port: await portOf(server), certificate: join(cwd, "cert.pem") };
}

function launchEnv(env: Record<string, string>) {
  const noLookups = new URL("../support/no-lookups.mjs", import.meta.url);
  return { env: { ...env, NODE_OPTIONS: `${cleanEnv().NODE_OPTIONS} --import=${noLookups}` } };
}

describe.skipIf(!hasOpenssl)("a private certificate", () => {
  test("names NODE_EXTRA_CA_CERTS, with a proxy or without", async () => {
    const { port, calls } = await privateService();
    vi.stubEnv("HTTPS_PROXY", (await fakeProxy(port)).url);
    for (const host of [`https://127.0.0.1:${port}`, "https://llm.test"]) {
      expect((await ask("openai", host)).error!.message).toContain("set NODE_EXTRA_CA_CERTS");
    }
    expect(calls).toEqual([]);
  });

  test("then works through HTTPS_PROXY, and each login goes only to its owner", async () => {
    const { port, calls, certificate } = await privateService();
    const proxy = await fakeProxy(port);
    const { code, stdout, stderr, cwd } = await cli(
      "ada all --provider openai --model m",
      launchEnv({
        HTTPS_PROXY: proxy.withLogin,
        NODE_EXTRA_CA_CERTS: certificate,
        OPENAI_BASE_URL: "https://llm.test/v1",
        OPENAI_API_KEY: "key-o",
      }),
    );
    expect(code, stderr).toBe(0);
    expect(new Set(proxy.asked)).toEqual(new Set([`CONNECT llm.test:443 ${LOGIN}`]));
    expect(calls[0]!.headers.authorization).toBe("Bearer key-o");
    expect(calls[0]!.headers).not.toHaveProperty("proxy-authorization");
    expect(stdout + stderr + savedText(cwd)).not.toMatch(/hunter2|YW5uOmh1|Warning/);
  });
});

test("plain HTTP is handed to HTTP_PROXY, unless it is for this machine", async () => {
  const { port, url } = await fakeService();
  const proxy = await fakeProxy(port);
  vi.stubEnv("HTTP_PROXY", proxy.withLogin);
  expect((await ask("openai", "http://llm.test:8000")).text).toBe("Reply number 1.");
  expect((await ask("openai", url)).text).toBe("Reply number 2.");
  expect(proxy.asked).toEqual([`POST http://llm.test:8000/v1/chat/completions ${LOGIN}`]);
});

describe.each([
  ["HTTPS_PROXY", "https://llm.test"],
  ["HTTP_PROXY", "http://llm.test"],
])("a failing %s is named, and its password is not", (variable, host) => {
  // Windows has one variable for both spellings, and the lower-case one is asked for first.
  const name = process.platform === "win32" ? variable.toLowerCase() : variable;

  test.each([
    ["down", 0],
    [407, 1],
    [403, 1],
    [502, 4],
    [503, 4],
  ] as const)("%s", async (fault, requests) => {
    const proxy = await fakeProxy(0, fault === "down" ? "silence" : fault);
    if (fault === "down") proxy.server.close();
    vi.stubEnv(name, proxy.withLogin);
    const { error, notices } = await ask("openai", host);
    expect(error!.message).toContain(`the proxy ${proxy.url} (from ${name})`);
    expect(error!.message + notices.join()).not.toMatch(/hunter2|YW5uOmh1|Start the server/);
    expect(proxy.asked).toHaveLength(requests);
  });

  test("silent", async () => {
    const proxy = await fakeProxy(0, "silence");
    const { code, stderr } = await cli(
      `ada all --provider openai --model m --host ${host} --timeout 0.2`,
      launchEnv({ [name]: proxy.withLogin }),
    );
    expect(code).toBe(1);
    expect(stderr).toContain(`the proxy ${proxy.url} (from ${name}) stayed silent`);
  });

  test("not an address", async () => {
    vi.stubEnv(name, "socks5://ann:hunter2@proxy.test");
    const { error } = await ask("openai", host);
    expect(error!.message).toContain(`${name} is not an HTTP proxy's address`);
    expect(error!.message).not.toContain("hunter2");
  });
});

// These only ask which way a request would go. Nothing connects.
test.each([
  ["https://llm.test", "", true],
  ["https://localhost:8443", "", false],
  ["https://llm.localhost", "", false],
  ["https://127.8.0.1", "", false],
  ["https://[::1]", "", false],
  ["https://127.0.0.1.test", "", true],
  ["https://llm.test", "*", false],
  ["https://llm.test", "a.test, LLM.test", false],
  ["https://gpu.llm.test", "llm.test", false],
  ["https://gpu.llm.test", ".llm.test", false],
  ["https://gpu.llm.test", "*.llm.test", false],
  ["https://myllm.test", "llm.test,", true],
  ["https://llm.test", "llm.test:443", false],
  ["https://llm.test:8443", "llm.test:443", true],
  ["https://192.0.2.7", "192.0.2.0/24", false],
  ["https://192.0.2.7", "192.0.2.8", true],
  ["https://192.0.2.7:8443", "192.0.2.7:8443", false],
  ["http://llm.test", "", false],
])("%s with NO_PROXY=%s uses https_proxy: %s", (url, exempt, isProxied) => {
  vi.stubEnv("https_proxy", "proxy.test:3128");
  vi.stubEnv("NO_PROXY", exempt);
  const { fetch } = connectOptionsOf({}, settingsOf({}), 1, contextWith());
  expect(fetch.proxyFor!(url)?.url).toBe(isProxied ? "http://proxy.test:3128" : undefined);
});
