// Which address a service is asked at, and whether its key goes there. Nothing here connects.
import { UsageError } from "../core/errors.ts";
import type { Provider, Server } from "../core/run/format.ts";
import { parseAddress } from "./address.ts";
import type { Address } from "./address.ts";
import type { ConnectOptions } from "./connection.ts";

export type Service = Exclude<Provider, "ollama" | "scripted">;

const SERVICES: Record<Service, { maker: string; keyName: string; urlName?: string }> = {
  "ollama-cloud": { maker: "https://ollama.com", keyName: "OLLAMA_API_KEY" },
  openai: {
    maker: "https://api.openai.com/v1",
    keyName: "OPENAI_API_KEY",
    urlName: "OPENAI_BASE_URL",
  },
  anthropic: {
    maker: "https://api.anthropic.com",
    keyName: "ANTHROPIC_API_KEY",
    urlName: "ANTHROPIC_BASE_URL",
  },
};

export interface Route {
  address: Address;
  isMaker: boolean;
  keyName: string;
  key?: string;
  /** Only a maker is known to need a key. Any other server is tried without one. */
  needsKey: boolean;
  keyAdvice: string;
}

type Where = Pick<ConnectOptions, "host" | "env">;

export function isService(provider: Provider): provider is Service {
  return provider in SERVICES;
}

/** Each key has one destination, its *_BASE_URL or its maker, and --host cannot change that. */
export function routeTo(service: Service, { host, env }: Where): Route {
  const { maker, keyName, urlName = "" } = SERVICES[service];
  const baseUrl = env[urlName]?.trim();
  // A bare host would mean plain HTTP to port 11434, which is no place to send a key by mistake.
  if (baseUrl && !baseUrl.includes("://")) {
    throw new UsageError(`${urlName} must start with https:// or http://.`);
  }
  const home = baseUrl ? parseAddress(baseUrl, urlName) : parseAddress(maker, "the default");
  const named = host === undefined ? home : parseAddress(host, "--host");
  const isHome = withoutV1(named.url) === withoutV1(home.url);
  const { url, ...rest } = isHome ? { ...home, login: named.login ?? home.login } : named;

  const lacksV1 = service === "openai" && !isHome && new URL(url).pathname === "/";
  // Anthropic's SDK adds the /v1 itself, and OpenAI's does not.
  const fullUrl = lacksV1 ? `${url}/v1` : service === "anthropic" ? withoutV1(url) : url;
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

/** What was said to a private server must not go to a maker because --host was forgotten. */
export function checkSameService({ provider, url }: Server, where: Where): void {
  if (!isService(provider) || where.host) return;
  const { address, isMaker } = routeTo(provider, where);
  if (isMaker && address.url !== url) {
    throw new UsageError(
      `This was started on ${url}, and would now go to ${address.url}. Name the server again.`,
    );
  }
}

function withoutV1(url: string): string {
  return url.replace(/\/v1$/, "");
}
