// The server that a watched program talks to. It takes a chat request in Ollama's form or OpenAI's.
import type { HttpBindings } from "@hono/node-server";
import { Hono } from "hono";
import type { Context } from "hono";
import { bodyLimit } from "hono/body-limit";
import { messageOf, UsageError } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { CHAT_PATHS, readRequest } from "../../providers/served/request.ts";
import type { Dialect } from "../../providers/served/request.ts";
import { errorResponse } from "../../providers/served/responses.ts";
import { isFromAnotherSite } from "../listen.ts";
import type { Arrival, Backend } from "./backend.ts";
import type { Recording } from "./recording.ts";

/** Clients ask for these before they chat. */
const ASKED_FIRST = ["/", "/api/version", "/api/tags", "/api/ps", "/v1/models", "/v1/models/*"];

/** These paths are not served, and are most likely a mistake for one that is. */
const ADVICE: Record<string, string> = {
  "/api/generate":
    'Use chat() in place of generate(). In LiteLLM, start the model with "ollama_chat/".',
  "/v1/responses": "Use chat.completions.create() in place of responses.create().",
  "/chat/completions": "End the base URL with /v1.",
  "/v1/api/chat": "Leave the /v1 out of Ollama's address.",
};

export function watchApp(backend: Backend, recording: Recording): Hono {
  function refuse(c: Context, status: number, problem: string): Response {
    recording.refused(problem);
    return errorResponse(dialectOf(c), status, problem);
  }

  async function chat(c: Context): Promise<Response> {
    const arrival = await arrivalOf(c);
    const request = readRequest(dialectOf(c), new TextDecoder().decode(arrival.bytes));
    return recording.hear(arrival, request);
  }

  const about = async (c: Context): Promise<Response> => backend.about(await arrivalOf(c));
  const tooLarge = `A request may have at most ${LIMITS.requestBytes / 1e6} MB.`;
  return new Hono()
    .use(async (c, next) =>
      isFromAnotherSite(c)
        ? refuse(c, 403, "Only programs on this computer may ask, and no web page.")
        : next(),
    )
    .use(bodyLimit({ maxSize: LIMITS.requestBytes, onError: (c) => refuse(c, 413, tooLarge) }))
    .on("POST", Object.values(CHAT_PATHS), chat)
    .on("GET", ASKED_FIRST, about)
    .post("/api/show", about)
    .notFound((c) => {
      const { method, path } = c.req;
      const served = `It takes POST ${CHAT_PATHS.ollama} and POST ${CHAT_PATHS.openai}.`;
      return refuse(c, 404, `${method} ${path} is not watched. ${ADVICE[path] ?? served}`);
    })
    .onError((error, c) =>
      error instanceof UsageError
        ? refuse(c, 400, error.message)
        : errorResponse(dialectOf(c), 502, `${messageOf(error)}.`),
    );
}

function dialectOf({ req }: Context): Dialect {
  return /^(\/v1)?\/api\//.test(req.path) ? "ollama" : "openai";
}

async function arrivalOf({ req, env }: Context): Promise<Arrival> {
  const { pathname, search } = new URL(req.url);
  return {
    method: req.method,
    path: pathname + search,
    headers: req.header(),
    bytes: req.method === "POST" ? new Uint8Array(await req.arrayBuffer()) : undefined,
    signal: req.raw.signal,
    hangUp: () => (env as HttpBindings).outgoing.destroy(),
  };
}
