// Explains an error that a server answered with, whether in its status or inside a stream.
import { messageOf, ModelError } from "../core/errors.ts";
import { figure } from "../core/words.ts";
import { reasonIn, resetMsIn, waitMsIn } from "./error-body.ts";
import { isTemporary, proxyRefused, quoted, theProxy, where } from "./peer.ts";
import type { Peer } from "./peer.ts";

export const OUT_OF_ROOM = /output limit was reached/i;
const OVERFLOW = /context[ _](length|size|window)|prompt is too long|too many tokens/i;
/** Groq names the context window in this refusal too, though the prompt is not at fault. */
const LIMIT_TOO_HIGH = /maximum value for \W*max_\w*tokens/i;
const ROLE_ORDER = /alternat(e|ing|ion)\b|first message|(start|begin) with.{0,20}user/i;
const NO_CREDIT = /insufficient_quota|credit balance/i;
const NO_MODEL = /invalid model|model_not_found/i;
/** Servers give these a 500 as well, though the same request would always fail in the same way. */
const LASTING =
  /template|jinja|raise_exception|not supported|unsupported|does not support|requires more system memory|unable to load model/i;

export function explainResponse(
  { status, headers }: Pick<Response, "status" | "headers">,
  body: string,
  peer: Peer,
): ModelError {
  if (status === 407 && peer.proxy) return proxyRefused(status, peer.proxy, peer);
  const isPage = /html/.test(headers.get("content-type") ?? "") || body.trimStart().startsWith("<");
  const detail = isPage ? "a web page" : quoted(reasonIn(body), peer);
  const said = `HTTP ${status}${detail && `: ${detail}`}`;
  const notOurs = `Not ${peer.protocol} response from ${where(peer)} (${said})`;
  // A proxy can answer in the server's place, except inside the tunnel that HTTPS goes through.
  const proxy = peer.address.url.startsWith("http:") && peer.proxy;
  const culprit = proxy ? `the server or ${theProxy(proxy)}` : "the server";
  const mayRetry = isTemporary(status) && headers.get("x-should-retry") !== "false";
  const resetMs = status === 429 ? resetMsIn(headers) : 0;
  const waitMs = mayRetry ? waitMsIn(isPage ? "" : body, headers) || resetMs : undefined;

  if (status === 402 || NO_CREDIT.test(body)) return noCredit(said);
  if (isBusy(status)) return busy(isPage ? notOurs : `${culprit} is busy (${said})`, waitMs);
  if (isPage || status < 400) {
    return new ModelError("unavailable", `${notOurs}. Check the address, and any proxy`, waitMs);
  }
  if (status === 401 || status === 403) {
    const advice = peer.keyAdvice ?? "Ask the server's owner for access";
    return new ModelError("unavailable", `${where(peer)} refused access (${said}). ${advice}`);
  }
  if (status === 404 || NO_MODEL.test(body)) {
    const problem = `${where(peer)} has no such model or path (${said})`;
    const advice = peer.modelAdvice ?? "Check --model and the address";
    return new ModelError("unavailable", `${problem}. ${advice}`);
  }
  const refusal = knownRefusal(body, said);
  if (refusal) return refusal;
  if (status < 500 && !isTemporary(status)) {
    return new ModelError("refused", `the server refused the request (${said})`);
  }
  const problem = `${culprit} failed (${said}). Its log may say why`;
  return new ModelError("broken", problem, LASTING.test(detail) ? undefined : waitMs);
}

/** `body` is JSON that came with status 200, where a stream of events was asked for. */
export function explainInPlaceOfStream(body: string, peer: Peer): ModelError {
  const { error } = [JSON.parse(body)].flat()[0] ?? {};
  return error
    ? explainStream({ ...Object(error), error }, peer)
    : explainResponse(new Response(), body, peer);
}

/** Once a stream has begun, its status is 200, and an error arrives as an event inside it. */
export function explainStream(error: unknown, peer: Peer): ModelError {
  const { code, type, error: event } = Object(error) as Record<string, unknown>;
  const body = event ? JSON.stringify(event) : messageOf(error);
  const said = quoted(reasonIn(body), peer) || String(code ?? "");
  const status = Number(code);

  if (status === 402 || NO_CREDIT.test(body)) return noCredit(said);
  if (isBusy(status) || /overloaded|rate_limit/.test(`${type} ${code}`)) {
    return busy(`the server is busy (${said})`, waitMsIn(body));
  }
  const waitMs = isTemporary(status) && !LASTING.test(said) ? waitMsIn(body) : undefined;
  return (
    knownRefusal(body, said) ??
    new ModelError("broken", `the server's answer broke off (${said})`, waitMs)
  );
}

/** These are told by their words, because servers give them any status from 400 to 502. */
function knownRefusal(body: string, said: string): ModelError | undefined {
  if (OUT_OF_ROOM.test(body)) {
    const problem = "the model spent the reply limit on reasoning";
    return new ModelError("refused", `${problem} (${said}). Raise --max-reply`);
  }
  if (LIMIT_TOO_HIGH.test(body)) {
    const problem = "the server allows no reply that long";
    return new ModelError("refused", `${problem} (${said}). Lower --max-reply`);
  }
  if (OVERFLOW.test(body)) return new ModelError("overflow", said);
  if (ROLE_ORDER.test(body)) {
    const advice = "Use a mode that sends whole exchanges, such as pairs2 or last5";
    const problem = "this model wants a history that opens on a user message and takes turns";
    return new ModelError("refused", `${problem} (${said}). ${advice}`);
  }
  return undefined;
}

function isBusy(status: number): boolean {
  return [429, 503, 529].includes(status);
}

function busy(problem: string, waitMs: number | undefined): ModelError {
  const when = waitMs ? `in ${figure(Math.ceil(waitMs / 1000))} s` : "later";
  return new ModelError("unavailable", `${problem}. Try again ${when}`, waitMs);
}

function noCredit(said: string): ModelError {
  return new ModelError("unavailable", `the account has no credit (${said}). Check its billing`);
}
