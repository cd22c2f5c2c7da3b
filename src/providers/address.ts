// Reads a server's address as people type it, and keeps any password in it from being printed.
import { UsageError } from "../core/errors.ts";

export interface Address {
  /** With no password and no trailing slash, so it is safe to print and to save. */
  url: string;
  /** Where the address came from, for error messages: "--host", "OLLAMA_HOST"… */
  source: string;
  /** The user name and password that were inside the URL. */
  login?: { user: string; password: string };
}

/** Reads an address as Ollama does: the port defaults to 11434 only when there is no scheme. */
export function parseAddress(typed: string, source: string): Address {
  const text = typed
    .trim()
    .replace(/^(["'])(.*)\1$/, "$2")
    .trim();
  const isBare = !text.includes("://");
  const host = URL.canParse(`http://[${text}]`)
    ? `[${text}]`
    : text.replace(/^:(?=\d)/, "127.0.0.1:");
  const full = isBare ? `http://${host}` : text;
  const url = URL.canParse(full) ? new URL(full) : undefined;
  // An @ past the host is the end of a password that holds a / or a #.
  if (!url || !/^https?:$/.test(url.protocol) || url.search || /@/.test(url.pathname + url.hash)) {
    // The text is left out of the message because it may hold a password.
    throw new UsageError(
      `${source} is not a server's address. Write it like 127.0.0.1:11434 or https://example.org.`,
    );
  }
  if (isBare && !/:\d+(\/|$)/.test(host)) url.port = "11434";
  // A wildcard is an address to listen on, not one to connect to.
  if (url.hostname === "0.0.0.0") url.hostname = "127.0.0.1";
  if (url.hostname === "[::]") url.hostname = "[::1]";

  const address: Address = { url: url.origin + url.pathname.replace(/\/+$/, ""), source };
  if (url.username || url.password) {
    address.login = { user: unescaped(url.username), password: unescaped(url.password) };
  }
  return address;
}

/** An address's login, as basic authentication sends it. */
export function basicToken({ login }: Address): string | undefined {
  if (!login) return undefined;
  return btoa(String.fromCharCode(...new TextEncoder().encode(`${login.user}:${login.password}`)));
}

/** "p%40ss+50%" → "p@ss+50%". decodeURIComponent would throw on the % that escapes nothing. */
function unescaped(text: string): string {
  return new URLSearchParams(`text=${text.replace(/[+&]/g, encodeURIComponent)}`).get("text")!;
}
