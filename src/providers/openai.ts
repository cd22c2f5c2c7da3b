import OpenAI from "openai";
import { messageOf } from "../errors.ts";
import type { Reply } from "../reply.ts";
import { endedEarly, OUT_OF_ROOM } from "./failures.ts";
import { openHttp, SDK_OPTIONS } from "./http.ts";
import type { Endpoint } from "./http.ts";
import { tokenCount } from "./model.ts";
import type { ChatRequest, ConnectOptions, ServiceClient, Ui } from "./model.ts";

const REASONING_PROBE_TOKENS = 64;

/** Any server that speaks OpenAI's chat completions. */
export function openAiClient(endpoint: Endpoint, options: ConnectOptions, ui: Ui): ServiceClient {
  const { fetch, attempt } = openHttp(endpoint, "an OpenAI-style", options, ui);
  const api = new OpenAI({ ...SDK_OPTIONS, baseURL: endpoint.address.url, fetch });
  // OpenAI has retired max_tokens. Ollama ignores its successor, and would write without limit.
  let limitName = endpoint.isMaker ? "max_completion_tokens" : "max_tokens";
  let leastTokens = 1;

  async function stream(model: string, asked: ChatRequest): Promise<Reply> {
    const request = {
      model,
      stream: true as const,
      stream_options: { include_usage: true },
      temperature: options.temperature ?? undefined,
      [limitName]: Math.max(asked.maxTokens ?? 1, leastTokens),
    };
    let text = "";
    let finishReason: string | undefined;
    let usage: OpenAI.CompletionUsage | undefined;
    let answeredBy: string | undefined;
    const { messages, onText } = asked;
    for await (const chunk of await api.chat.completions.create({ ...request, messages })) {
      const choice = chunk.choices?.[0];
      const piece = choice?.delta?.content ?? choice?.delta?.refusal ?? "";
      text += piece;
      onText?.(piece);
      finishReason = choice?.finish_reason ?? finishReason;
      usage = chunk.usage ?? usage;
      answeredBy = chunk.model || answeredBy;
    }
    if (!finishReason) throw endedEarly();
    return {
      text,
      // The cached tokens are inside this count.
      promptTokens: tokenCount(usage?.prompt_tokens) || null,
      cachedTokens: tokenCount(usage?.prompt_tokens_details?.cached_tokens),
      replyTokens: tokenCount(usage?.completion_tokens),
      cutBy: finishReason === "length" ? "reply-limit" : undefined,
      request,
      response: { model: answeredBy, finish_reason: finishReason, usage },
    };
  }

  /** A reasoning model has two demands that only its refusals reveal. Each is met once. */
  async function chat(model: string, asked: ChatRequest): Promise<Reply> {
    const tried = { limitName, tokens: Math.max(asked.maxTokens ?? 1, leastTokens) };
    try {
      return await attempt(() => stream(model, asked));
    } catch (error) {
      const said = messageOf(error);
      if (tried.limitName === "max_tokens" && /max_tokens.*max_completion_tokens/.test(said)) {
        limitName = "max_completion_tokens";
      } else if (tried.tokens === 1 && OUT_OF_ROOM.test(said)) {
        leastTokens = REASONING_PROBE_TOKENS;
        ui.notice(`${model} cannot answer in one token, so each probe allows it ${leastTokens}.`);
      } else throw error;
      return chat(model, asked);
    }
  }

  return {
    chat,
    listModels: () => attempt(async () => (await api.models.list()).data.map(({ id }) => id)),
  };
}
