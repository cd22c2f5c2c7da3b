// Turns whatever a request threw into a ModelError that says what to do. Most of these are
// failures to connect. error-answers.ts explains the errors that a server itself sends.
import { ModelError } from "../core/errors.ts";
import { explainStream } from "./error-answers.ts";
import { proxyAdvice, proxyRefused, theProxy, where } from "./peer.ts";
import type { Peer } from "./peer.ts";

export class NothingListens extends ModelError {}

/** Ollama is installed here, but failed to start. */
export class DidNotStart extends ModelError {}

const UNTRUSTED = /SELF_SIGNED|UNABLE_TO_(GET_ISSUER|VERIFY)|CERT_UNTRUSTED|INVALID_CA/;
const DROPPED = /^(ECONNRESET|EPIPE)$/;

export function endedEarly(): ModelError {
  return new ModelError("broken", "the server's answer ended before it was done");
}

/** Clients wrap the error that matters in errors of their own, so the whole chain is read. */
export function explainError(error: unknown, peer: Peer): ModelError {
  let deepest = error;
  while (deepest instanceof Error && !(deepest instanceof ModelError) && deepest.cause) {
    deepest = deepest.cause;
  }
  if (deepest instanceof ModelError) return deepest;
  return explainConnection(deepest, peer) ?? explainStream(deepest, peer);
}

function explainConnection(error: unknown, peer: Peer): ModelError | undefined {
  const { code: anyCode, name, syscall, proxyStatus, error: event } = Object(error);
  if (event) return undefined;
  const code = String(anyCode ?? "");
  const { proxy } = peer;

  if (name === "TimeoutError") {
    const problem = `${where(peer)} stayed silent for ${peer.timeoutSeconds} s`;
    return new ModelError("unavailable", `${problem}. If it is only slow, raise --timeout`);
  }
  if (DROPPED.test(code)) {
    return new ModelError("unavailable", `${where(peer)} dropped the connection`, 0);
  }
  if (proxy && proxyStatus) return proxyRefused(Number(proxyStatus), proxy, peer);
  if (UNTRUSTED.test(code)) {
    const problem = `the certificate of ${where(peer)} is not trusted: ${code}`;
    const advice = "If it is a private one, set NODE_EXTRA_CA_CERTS to its authority's PEM file";
    return new ModelError("unavailable", `${problem}. ${advice}`);
  }
  if (/CERT/.test(code)) {
    const problem = `the certificate of ${where(peer)} is not valid: ${code}`;
    const advice = "Check the address and this computer's clock, or tell the server's owner";
    return new ModelError("unavailable", `${problem}. ${advice}`);
  }
  if (/^(ERR_SSL|ERR_TLS|EPROTO)/.test(code)) {
    const problem = `no secure connection to ${where(peer)} could be made: ${code}`;
    return new ModelError("unavailable", `${problem}. Check whether it takes https:// or http://`);
  }
  if (syscall || error instanceof AggregateError) {
    if (proxy) {
      const problem = `nothing answers at ${theProxy(proxy)}: ${code}`;
      return new ModelError("unavailable", `${problem}. ${proxyAdvice(proxy)}`);
    }
    const problem = `nothing answers at ${where(peer)}: ${code}`;
    return new NothingListens("unavailable", `${problem}. Start the server, or check the address`);
  }
  if (error instanceof SyntaxError || code.startsWith("HPE_")) {
    const problem = `Not ${peer.protocol} response from ${where(peer)}`;
    return new ModelError("unavailable", `${problem}. Check the address, and any proxy`);
  }
  return undefined;
}
