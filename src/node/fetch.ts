// The providers' fetch on Node: proxies, the limit on silence, and compressed replies. It wraps
// undici's request(), because over thousands of turns undici's fetch() takes far more time and memory.
import { setMaxListeners } from "node:events";
import { BlockList, isIP } from "node:net";
import { pipeline, Readable } from "node:stream";
import type { Dispatcher } from "undici";
import { UsageError } from "../core/errors.ts";
import { basicToken, parseAddress } from "../providers/address.ts";
import type { Address } from "../providers/address.ts";
import type { ConnectOptions, Fetch } from "../providers/connection.ts";

type Env = ConnectOptions["env"];

const LOOPBACK = "localhost 127.0.0.0/8 ::1";

/** It never follows a redirect. Aborting `closing` ends every connection, even one that is opening. */
export function nodeFetch(env: Env, timeoutSeconds: number, closing: AbortSignal): Fetch {
  const silenceMs = Math.ceil(timeoutSeconds * 1000);
  const dispatchers = new Map<string, Promise<Dispatcher>>();

  async function send(url: string, init: RequestInit): Promise<Response> {
    const { origin, pathname, search } = new URL(url);
    if (!dispatchers.has(origin)) {
      dispatchers.set(origin, openDispatcher(proxyFor(url, env), silenceMs, closing));
    }
    const dispatcher = await dispatchers.get(origin)!;

    // undici's own limits on silence are turned off, because they run up to a second late.
    const silence = new AbortController();
    const giveUp = (): void => silence.abort(new DOMException("silence", "TimeoutError"));
    const timer = setTimeout(giveUp, silenceMs).unref();
    try {
      const { statusCode, headers, body } = await dispatcher.request({
        origin,
        path: pathname + search,
        method: init.method ?? "GET",
        headers: { ...(init.headers as Record<string, string>), "accept-encoding": "identity" },
        body: init.body as string | undefined,
        signal: AbortSignal.any([silence.signal, init.signal ?? closing]),
        headersTimeout: 0,
        bodyTimeout: 0,
      });
      timer.refresh();
      body.on("close", () => clearTimeout(timer)).on("error", () => {});
      const plain = await decompressed(body, String(headers["content-encoding"]));
      const stream = Readable.toWeb(plain) as ReadableStream;
      body.on("data", () => timer.refresh());
      // A Response refuses to be given a body with these statuses.
      return new Response([204, 205, 304].includes(statusCode) ? null : stream, {
        status: statusCode,
        headers: headers as Record<string, string>,
      });
    } catch (error) {
      clearTimeout(timer);
      silence.signal.throwIfAborted();
      throw error;
    }
  }
  return Object.assign(send, { proxyFor: (url: string) => proxyFor(url, env) });
}

async function openDispatcher(
  proxy: Address | undefined,
  silenceMs: number,
  closing: AbortSignal,
): Promise<Dispatcher> {
  // It is loaded only now, so that a run with no server does not wait for it.
  const { Agent, Pool, ProxyAgent } = (await import("undici")).default;
  setMaxListeners(0, closing);
  // A request cannot be aborted while its connection is opening, so that has limits of its own.
  const connect = { timeout: silenceMs, signal: closing };
  if (!proxy) return new Agent({ connect });
  return new ProxyAgent({
    uri: proxy.url,
    token: proxy.login && `Basic ${basicToken(proxy)}`,
    // Most proxies open tunnels for HTTPS alone, and want plain HTTP handed to them as it is.
    proxyTunnel: false,
    proxyTls: connect,
    requestTls: connect,
    clientFactory: (origin, options) => new Pool(origin, { ...options, headersTimeout: silenceMs }),
  });
}

/** Some gateways compress a reply though they were asked not to. */
async function decompressed(body: Readable, encoding: string): Promise<Readable> {
  if (!/gzip|deflate|\bbr\b/i.test(encoding)) return body;
  const { createBrotliDecompress, createUnzip } = await import("node:zlib");
  return pipeline(body, /br/i.test(encoding) ? createBrotliDecompress() : createUnzip(), () => {});
}

/** undici can read these variables too, but it would not spare loopback, or say which it chose. */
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
