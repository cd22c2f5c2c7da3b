// The providers' fetch on Node: proxies, the limit on silence, and compressed replies. It is built on
// node:http because Node's own fetch ignores HTTPS_PROXY and gives up after 300 s whatever --timeout
// says, and undici's, over hundreds of turns, takes half as much time again and far more memory.
import { setMaxListeners } from "node:events";
import type { Agent, AgentOptions, ClientRequest, IncomingMessage } from "node:http";
import { BlockList, isIP } from "node:net";
import { pipeline, Readable } from "node:stream";
import { UsageError } from "../core/errors.ts";
import { basicToken, parseAddress } from "../providers/address.ts";
import type { Address } from "../providers/address.ts";
import type { ConnectOptions, Fetch } from "../providers/connection.ts";

type Env = ConnectOptions["env"];

const LOOPBACK = "localhost 127.0.0.0/8 ::1";

/** It never follows a redirect. Aborting `closing` ends every connection, even one that is opening. */
export function nodeFetch(env: Env, timeoutSeconds: number, closing: AbortSignal): Fetch {
  const silenceMs = Math.ceil(timeoutSeconds * 1000);
  const agents = new Map<string, Promise<Agent>>();
  setMaxListeners(0, closing);
  // A request cannot end a tunnel that is still opening, so connections have limits of their own.
  const options = { keepAlive: true, timeout: silenceMs, signal: closing };

  async function send(url: string, init: RequestInit): Promise<Response> {
    const { origin } = new URL(url);
    if (!agents.has(origin)) agents.set(origin, openAgent(url, env, options));
    const [{ request }, agent] = [clientFor(url), await agents.get(origin)];
    const headers = { ...(init.headers as Record<string, string>), "accept-encoding": "identity" };
    const outgoing = request(url, { method: init.method, headers, agent, signal: init.signal! });
    const answer = await answerTo(outgoing.end(init.body), silenceMs);
    const status = answer.statusCode!;
    const stream = Readable.toWeb(await decompressed(answer)) as ReadableStream;
    // A Response refuses to be given a body with these statuses.
    const content = [204, 205, 304].includes(status) ? null : stream;
    return new Response(content, { status, headers: answer.headers as Record<string, string> });
  }
  return Object.assign(send, { proxyFor: (url: string) => proxyFor(url, env) });
}

/** Resolves once the headers arrive. Each piece of the answer starts the limit on silence again. */
function answerTo(outgoing: ClientRequest, silenceMs: number): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    let answer: IncomingMessage | undefined;
    const fail = (error: Error): void => {
      reject(error);
      (answer ?? outgoing).destroy(error);
    };
    const giveUp = (): void => fail(new DOMException("silence", "TimeoutError"));
    const timer = setTimeout(giveUp, silenceMs).unref();
    outgoing.on("close", () => clearTimeout(timer));
    // Only a proxy that hangs up on a tunnel gives an error with no code.
    outgoing.on("error", (error) => reject("code" in error ? error : { code: "ECONNRESET" }));
    outgoing.on("proxyConnect", ({ statusCode: proxyStatus }: IncomingMessage) => {
      const isRefused = proxyStatus && proxyStatus !== 200;
      if (isRefused) fail(Object.assign(new Error("no tunnel"), { proxyStatus }));
    });
    outgoing.on("response", (incoming) => {
      timer.refresh();
      answer = incoming.pause().on("data", () => timer.refresh());
      resolve(answer);
    });
  });
}

/** These are loaded only when needed. To import node:http would load all of Node's own fetch too. */
function clientFor(url: string): Pick<typeof import("node:http"), "request" | "Agent"> {
  return url.startsWith("https:")
    ? process.getBuiltinModule("node:https")
    : process.getBuiltinModule("node:http");
}

async function openAgent(url: string, env: Env, options: AgentOptions): Promise<Agent> {
  const proxy = proxyFor(url, env);
  // Most servers close a connection that has been idle for 5 s, so it is not used again after 4.
  if (!proxy) return new (clientFor(url).Agent)({ ...options, timeout: 4000 });
  const headers = proxy.login && { "Proxy-Authorization": `Basic ${basicToken(proxy)}` };
  // Most proxies open tunnels for HTTPS alone, and want plain HTTP handed to them as it is.
  return url.startsWith("https:")
    ? new (await import("https-proxy-agent")).HttpsProxyAgent(proxy.url, { ...options, headers })
    : new (await import("http-proxy-agent")).HttpProxyAgent(proxy.url, { ...options, headers });
}

/** Some gateways compress a reply though they were asked not to. */
async function decompressed(body: IncomingMessage): Promise<Readable> {
  const encoding = body.headers["content-encoding"] ?? "";
  if (!/gzip|deflate|\bbr\b/i.test(encoding)) return body;
  const { createBrotliDecompress, createUnzip } = await import("node:zlib");
  return pipeline(body, /br/i.test(encoding) ? createBrotliDecompress() : createUnzip(), () => {});
}

/** The libraries that read these variables would not spare loopback, or say which one they chose. */
function proxyFor(url: string, env: Env): Address | undefined {
  const target = new URL(url);
  const usual = target.protocol === "https:" ? "HTTPS_PROXY" : "HTTP_PROXY";
  const name = [usual.toLowerCase(), usual].find((spelling) => env[spelling]?.trim());
  const exempt = `${LOOPBACK} ${env.no_proxy ?? ""} ${env.NO_PROXY ?? ""}`.split(/[\s,]+/);
  if (!name || exempt.some((entry) => covers(entry.toLowerCase(), target))) return undefined;
  const typed = env[name]!.trim();
  try {
    return parseAddress(typed.includes("://") ? typed : `http://${typed}`, name);
  } catch {
    // The value is left out of the message because it may hold a password.
    throw new UsageError(
      `${name} is not an HTTP proxy's address. Write it like http://proxy.example.org:3128, or add ${target.hostname} to NO_PROXY.`,
    );
  }
}

/** An entry of NO_PROXY is *, an IP address or range, or a domain with or without a port. */
function covers(entry: string, { protocol, hostname, port }: URL): boolean {
  const ip = hostname.replace(/[[\]]/g, "");
  const [, first = "", bits] = /^([^/]*)(?:\/(\d+))?$/.exec(entry) ?? [];
  if (isIP(first)) {
    const family = (address: string): "ipv4" | "ipv6" => (isIP(address) === 4 ? "ipv4" : "ipv6");
    const allBits = isIP(first) === 4 ? 32 : 128;
    const range = new BlockList();
    range.addSubnet(first, Math.min(Number(bits ?? allBits), allBits), family(first));
    return range.check(ip, family(ip));
  }
  const domain = `.${entry.replace(/^\*?\./, "")}`;
  const withPort = `.${hostname}:${port || (protocol === "https:" ? 443 : 80)}`;
  return entry === "*" || `.${hostname}`.endsWith(domain) || withPort.endsWith(domain);
}
