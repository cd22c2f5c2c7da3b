import { Ollama } from "ollama/browser";
import type { ChatResponse, ModelResponse } from "ollama/browser";
import type { Reply } from "../reply.ts";
import { endedEarly } from "./failures.ts";
import { openHttp } from "./http.ts";
import type { Endpoint, Http } from "./http.ts";
import { tokenCount } from "./model.ts";
import type { ChatRequest, ConnectOptions, ServiceClient, Ui } from "./model.ts";

export interface OllamaClient {
  api: Ollama;
  url: string;
  attempt: Http["attempt"];
}

export function ollamaClient(endpoint: Endpoint, options: ConnectOptions, ui: Ui): OllamaClient {
  const { fetch, attempt } = openHttp(endpoint, "an Ollama", options, ui);
  const { url } = endpoint.address;
  return { api: new Ollama({ host: url, fetch }), url, attempt };
}

/** The cloud is an Ollama that is always running, and has nothing to pull. */
export function ollamaCloudClient(
  endpoint: Endpoint,
  options: ConnectOptions,
  ui: Ui,
): ServiceClient {
  const client = ollamaClient(endpoint, options, ui);
  return {
    chat: ollamaChat(client, options),
    listModels: async () => (await installedModels(client)).map(({ name }) => name),
  };
}

export async function installedModels({ api, attempt }: OllamaClient): Promise<ModelResponse[]> {
  return attempt(async () => (await api.list()).models ?? []);
}

export function ollamaChat(
  { api, attempt }: OllamaClient,
  { numCtx, temperature }: ConnectOptions,
): ServiceClient["chat"] {
  async function chat(model: string, { messages, maxTokens, onText }: ChatRequest): Promise<Reply> {
    const request = {
      model,
      stream: true as const,
      think: false,
      // Without these two, a prompt that is too long loses its oldest messages in silence.
      truncate: false,
      shift: false,
      options: {
        temperature: temperature ?? undefined,
        seed: 1,
        num_ctx: numCtx,
        num_predict: maxTokens ?? 1,
        // Its default differs between versions, and at 1.0 small models loop until the limit.
        repeat_penalty: 1.1,
      },
    };
    let text = "";
    const stream = await api.chat({ ...request, messages });
    try {
      for await (const chunk of stream) {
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
          cutBy: response.done_reason === "length" ? "reply-limit" : undefined,
          request,
          response,
        };
      }
    } catch (error) {
      // Left open, the connection would keep the model writing.
      stream.abort();
      throw error;
    }
    throw endedEarly();
  }
  return (model, request) => attempt(() => chat(model, request));
}
