// The table of services. It also decides which address each is asked at, and whether its key goes
// there. Nothing here connects.
import { UsageError } from "../core/errors.ts";
import type { Server } from "../core/model.ts";
import { parseAddress } from "./address.ts";
import type { ConnectOptions } from "./connection.ts";
import type { Endpoint } from "./http.ts";
import type { Protocol } from "./protocol.ts";

export interface Service {
  /** Its wire format, which is loaded only when it is chosen. */
  load(): Promise<(endpoint: Endpoint, options: ConnectOptions) => Protocol>;
  /** The address of the company that makes it. */
  maker: string;
  /** The environment variables that hold its key, and another address for that key to go to. */
  keyName: string;
  urlName?: string;
  /** Whether its SDK needs the /v1 in the address, or adds that itself. */
  v1?: "needed" | "added";
}

/** A new provider is one file for its wire format, and one row here. */
export const SERVICES = new Map<string, Service>(
  Object.entries({
    "ollama-cloud": {
      load: async () => (await import("./ollama.ts")).ollamaClient,
      maker: "https://ollama.com",
      keyName: "OLLAMA_API_KEY",
    },
    openai: {
      load: async () => (await import("./openai.ts")).openAiClient,
      maker: "https://api.openai.com/v1",
      keyName: "OPENAI_API_KEY",
      urlName: "OPENAI_BASE_URL",
      v1: "needed",
    },
    anthropic: {
      load: async () => (await import("./anthropic.ts")).anthropicClient,
      maker: "https://api.anthropic.com",
      keyName: "ANTHROPIC_API_KEY",
      urlName: "ANTHROPIC_BASE_URL",
      v1: "added",
    },
  }),
);

/** The other two need no row: a local Ollama is found or started, and `scripted` has no server. */
export const PROVIDERS = ["ollama", ...SERVICES.keys(), "scripted"];

/** This is for checks that come before connecting. After that, use the server's `writesReplies`. */
export function runsModel(provider: string | undefined): boolean {
  return provider !== "scripted";
}

export interface Route extends Endpoint {
  keyName: string;
  /** Only a maker is known to need a key. Any other server is tried without one. */
  needsKey: boolean;
}

type Where = Pick<ConnectOptions, "host" | "env">;

/** A key is sent only to its *_BASE_URL, or else to its maker. An address in --host gets none. */
export function routeTo(service: Service, { host, env }: Where): Route {
  const { maker, keyName, urlName = "", v1 } = service;
  const baseUrl = env[urlName]?.trim();
  // A bare host would mean plain HTTP to port 11434, which is no place to send a key by mistake.
  if (baseUrl && !baseUrl.includes("://")) {
    throw new UsageError(`${urlName} must start with https:// or http://.`);
  }
  const home = baseUrl ? parseAddress(baseUrl, urlName) : parseAddress(maker, "the default");
  const named = host === undefined ? home : parseAddress(host, "--host");
  const isHome = withoutV1(named.url) === withoutV1(home.url);
  const { url, ...rest } = isHome ? { ...home, login: named.login ?? home.login } : named;

  const lacksV1 = v1 === "needed" && !isHome && new URL(url).pathname === "/";
  const fullUrl = lacksV1 ? `${url}/v1` : v1 === "added" ? withoutV1(url) : url;
  const isMaker = fullUrl === maker;
  const key = (isHome && env[keyName]?.trim()) || undefined;
  const otherHost = urlName
    ? `--host gets no key. To send ${keyName} there, put the address in ${urlName}`
    : `--host gets no key: ${keyName} goes only to ${maker}`;
  return {
    address: { ...rest, url: fullUrl },
    isMaker,
    keyName,
    key,
    needsKey: isHome && isMaker,
    keyAdvice: isHome ? `${key ? "Check" : "Set"} ${keyName}` : otherHost,
  };
}

/** If --host is forgotten on resuming, a run from another server must not go to the maker. */
export function checkSameService({ provider, url }: Server, where: Where): void {
  const service = SERVICES.get(provider);
  if (!service || where.host) return;
  const { address, isMaker } = routeTo(service, where);
  if (isMaker && address.url !== url) {
    throw new UsageError(
      `This was started on ${url}, and would now go to ${address.url}. Name the server again.`,
    );
  }
}

function withoutV1(url: string): string {
  return url.replace(/\/v1$/, "");
}
