// Turns whatever went wrong with a request into a ModelError that says what to do.
import type { IncomingMessage } from "node:http";
import { messageOf, ModelError } from "../errors.ts";
import { excerpt, figure } from "../words.ts";
import type { Address } from "./address.ts";
import { SILENT } from "./request.ts";

export interface Peer {
  address: Address;
  /** What should be answering, with its article: "an Ollama", "an OpenAI-style". */
  protocol: string;
  timeoutSeconds: number;
  /** What to do when the server wants another key. */
  keyAdvice?: string;
  /** What to do when the server does not know the model. */
  modelAdvice?: string;
  /** Blanks out keys and passwords, which some servers echo in their errors. */
  redact(text: string): string;
}

export class NothingListens extends ModelError {}

const OVERFLOW = /context[ _](length|size|window)|prompt is too long|too many tokens/i;
const ROLE_ORDER = /alternat|first message|(start|begin) with.{0,20}user/i;
const NO_CREDIT = /insufficient_quota|credit balance/i;
const NO_MODEL = /invalid model|model_not_found/i;
export const OUT_OF_ROOM = /output limit was reached/i;

export function endedEarly(): ModelError {
  return new ModelError("broken", "the server's answer ended before it was done");
}

export function explainResponse(response: IncomingMessage, body: string, peer: Peer): ModelError {
  const { statusCode: status = 0, headers } = response;
  const isPage = /html/.test(headers["content-type"] ?? "") || body.trimStart().startsWith("<");
  const detail = isPage ? "a web page" : excerpt(peer.redact(errorText(body)), 300);
  const said = `HTTP ${status}${detail && `: ${detail.replace(/\.$/, "")}`}`;
  const notOurs = `Not ${peer.protocol} response from ${where(peer)} (${said})`;

  if (status === 402 || NO_CREDIT.test(body)) {
    return new ModelError("unavailable", `the account has no credit (${said}). Check its billing`);
  }
  if (status === 429 || status === 503 || status === 529) {
    const problem = isPage ? notOurs : `the server is busy (${said})`;
    const waitMs = retryAfterMs(headers["retry-after"]);
    const when = waitMs ? `in ${figure(Math.ceil(waitMs / 1000))} s` : "later";
    return new ModelError("unavailable", `${problem}. Try again ${when}`, waitMs);
  }
  if (isPage || status < 400) {
    return new ModelError("unavailable", `${notOurs}. Check the address, and any proxy`);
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
  if (OUT_OF_ROOM.test(body)) {
    const problem = "the model spent the reply limit on reasoning";
    return new ModelError("refused", `${problem} (${said}). Raise --max-reply`);
  }
  if (OVERFLOW.test(body)) return new ModelError("overflow", said);
  if (status < 500 && /temperature/i.test(body)) {
    const advice = "Add --default-temperature to run without it; the report will say so";
    return new ModelError("unavailable", `this model refuses temperature 0 (${said}). ${advice}`);
  }
  if (ROLE_ORDER.test(body)) {
    const advice = "Use a mode that sends whole exchanges, such as pairs2 or last5";
    const problem = "this model wants a history that opens on a user message and takes turns";
    return new ModelError("refused", `${problem} (${said}). ${advice}`);
  }
  return status < 500
    ? new ModelError("refused", `the server refused the request (${said})`)
    : new ModelError("broken", `the server failed (${said}). Its log may say why`);
}

/** Clients wrap the error that matters in errors of their own, so the whole chain is read. */
export function explainError(error: unknown, peer: Peer): ModelError {
  let deepest = error;
  while (deepest instanceof Error && !(deepest instanceof ModelError) && deepest.cause) {
    deepest = deepest.cause;
  }
  if (deepest instanceof ModelError) return deepest;
  const { code: anyCode, syscall, type } = Object(deepest) as Record<string, unknown>;
  const code = String(anyCode ?? "");
  const detail = excerpt(peer.redact(messageOf(deepest)), 300).replace(/\.$/, "") || code;

  if (code === SILENT) {
    const problem = `${where(peer)} stayed silent for ${peer.timeoutSeconds} s`;
    return new ModelError("unavailable", `${problem}. If it is only slow, raise --timeout`);
  }
  if (["ECONNRESET", "EPIPE"].includes(code)) {
    return new ModelError("unavailable", `${where(peer)} dropped the connection`, 0);
  }
  if (syscall || /^(ECONNREFUSED|ETIMEDOUT|ERR_SSL|ERR_TLS)|CERT/.test(code)) {
    const problem = `nothing answers at ${where(peer)}: ${code}`;
    return new NothingListens("unavailable", `${problem}. Start the server, or check the address`);
  }
  if (deepest instanceof SyntaxError || code.startsWith("HPE_")) {
    const problem = `Not ${peer.protocol} response from ${where(peer)}`;
    return new ModelError("unavailable", `${problem}. Check the address, and any proxy`);
  }
  // Once a stream has begun, its status is 200, and these arrive as events inside it.
  if (/^(429|503)$/.test(code) || type === "overloaded_error" || type === "rate_limit_error") {
    return new ModelError("unavailable", `the server is busy (${detail}). Try again later`, 0);
  }
  if (OVERFLOW.test(detail)) return new ModelError("overflow", detail);
  return new ModelError("broken", `the server's answer broke off (${detail})`);
}

function where({ address }: Peer): string {
  return `${address.url} (from ${address.source})`;
}

/** Ollama's errors are `{ error: text }`; the other services' are `{ error: { message } }`. */
function errorText(body: string): string {
  try {
    const { error } = JSON.parse(body);
    const text: unknown = error.message ?? error;
    return typeof text === "string" ? text : body;
  } catch {
    return body;
  }
}

/** Retry-After is a number of seconds, or a date. */
function retryAfterMs(value = "0"): number {
  return Math.max(
    0,
    Number(value) * 1000 || 0,
    /GMT/.test(value) ? Date.parse(value) - Date.now() : 0,
  );
}
