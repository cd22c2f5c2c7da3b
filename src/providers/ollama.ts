import { Ollama } from "ollama/browser";
import type { ChatResponse } from "ollama/browser";
import { ModelError } from "../errors.ts";
import type { Server } from "../store/format.ts";
import { openHttp } from "./http.ts";
import type { Endpoint, Http } from "./http.ts";
import { tokenCount } from "./model.ts";
import type { ChatModel, ChatReply, ChatRequest, ConnectOptions, Ui } from "./model.ts";

export interface OllamaClient {
  api: Ollama;
  url: string;
  attempt: Http["attempt"];
}

export function ollamaClient(
  endpoint: Omit<Endpoint, "protocol">,
  options: ConnectOptions,
  ui: Ui,
): OllamaClient {
  const { fetch, attempt } = openHttp({ ...endpoint, protocol: "an Ollama" }, options, ui);
  const { url } = endpoint.address;
  const headers = endpoint.key ? { Authorization: `Bearer ${endpoint.key}` } : undefined;
  return { api: new Ollama({ host: url, fetch, headers }), url, attempt };
}

export function ollamaModel(
  { api, attempt }: OllamaClient,
  server: Server,
  { numCtx, temperature }: ConnectOptions,
): ChatModel {
  async function chat({ messages, maxTokens, onText }: ChatRequest): Promise<ChatReply> {
    const request = {
      model: server.model,
      stream: true as const,
      think: false,
      // Without these two, a prompt that is too long loses its oldest messages in silence.
      truncate: false,
      shift: false,
      options: {
        temperature: temperature ?? undefined,
        seed: 1,
        num_ctx: numCtx,
        num_predict: maxTokens,
        // Its default differs between versions, and at 1.0 small models loop until the limit.
        repeat_penalty: 1.1,
      },
    };
    let text = "";
    for await (const chunk of await api.chat({ ...request, messages })) {
      const { message, ...response } = chunk as ChatResponse & {
        prompt_eval_cached_count?: number;
      };
      text += message?.content ?? "";
      onText?.(message?.content ?? "");
      if (!response.done) continue;
      return {
        text,
        promptTokens: tokenCount(response.prompt_eval_count) || null,
        cachedTokens: tokenCount(response.prompt_eval_cached_count),
        replyTokens: tokenCount(response.eval_count),
        cut: response.done_reason === "length",
        request,
        response,
      };
    }
    throw new ModelError("broken", "the server's answer ended before it was done");
  }
  return { server, chat: (request) => attempt(() => chat(request)) };
}
