// A backend answers a watched program. It is the server that a run would find, or else `scripted`.
import type { Capabilities, ChatModel, Server } from "../../core/model.ts";
import type { Reply } from "../../core/reply.ts";
import type { Turn } from "../../core/scenario.ts";
import type { ProgramRequest } from "../../providers/served/request.ts";

/**
 * Describes the server for a saved run, with the model that this request named, and the name that
 * its dialect has for the count of prompt tokens.
 */
export function serverFor({ server }: Pick<Backend, "server">, request: ProgramRequest): Server {
  const writesReplies = server.url !== null;
  const model = writesReplies ? request.body.model : server.model;
  const ownName = request.dialect === "ollama" ? "prompt_eval_count" : "prompt_tokens";
  return {
    ...server,
    model,
    digest: model === server.model ? server.digest : null,
    writesReplies,
    takesNumCtx: false,
    takesSystemApart: false,
    countName: writesReplies ? ownName : "Prompt tokens",
  };
}

/** A request as it arrived, so that it can be passed on unchanged. */
export interface Arrival {
  method: string;
  /** With its query, if it has one. */
  path: string;
  headers: Record<string, string>;
  bytes?: Uint8Array<ArrayBuffer>;
  /** Aborted when the program hangs up. */
  signal: AbortSignal;
  /** Cuts the connection, so that the program sees a broken reply as broken. */
  hangUp?(): void;
}

export interface Answer {
  response: Response;
  /** Settles once the response has been sent. A failure is a ModelError. */
  reply: Promise<Reply>;
}

export interface Backend {
  /** It has no `url` when no model runs. */
  server: Omit<Server, keyof Capabilities>;
  /** Answers what clients ask before they chat: the version, and which models there are. */
  about(arrival: Arrival): Promise<Response>;
  /** `turn` is the scenario's, if the request asks one of its lines. */
  chat(arrival: Arrival, request: ProgramRequest, turn?: Turn): Promise<Answer>;
  /** A model that counts prompts with the settings of that request, unless it would cost money. */
  counterLike(request: ProgramRequest): ChatModel | undefined;
}
