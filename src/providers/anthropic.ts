import Anthropic from "@anthropic-ai/sdk";
import { splitSystem } from "../message.ts";
import type { Reply } from "../reply.ts";
import { endedEarly } from "./failures.ts";
import { openHttp, SDK_OPTIONS } from "./http.ts";
import type { Endpoint } from "./http.ts";
import { tokenCount } from "./model.ts";
import type { ChatRequest, ConnectOptions, ServiceClient, Ui } from "./model.ts";

const COUNTS = [
  "input_tokens",
  "cache_creation_input_tokens",
  "cache_read_input_tokens",
  "output_tokens",
] as const;
type Usage = Partial<Record<(typeof COUNTS)[number], number | null>>;

/** Any server that speaks Anthropic's messages. */
export function anthropicClient(
  endpoint: Endpoint,
  options: ConnectOptions,
  ui: Ui,
): ServiceClient {
  // The SDK sends a bearer token, but servers modelled on its older versions read x-api-key.
  const keyed = { ...endpoint, keyHeader: endpoint.isMaker ? undefined : "x-api-key" };
  const { fetch, attempt } = openHttp(keyed, "an Anthropic-style", options, ui);
  const api = new Anthropic({
    ...SDK_OPTIONS,
    baseURL: endpoint.address.url,
    fetch,
    streamIdleTimeout: null,
    openTelemetry: false,
  });

  async function chat(model: string, asked: ChatRequest): Promise<Reply> {
    const request = {
      model,
      stream: true as const,
      temperature: options.temperature ?? undefined,
      max_tokens: asked.maxTokens ?? 1,
    };
    const { system, rest: messages } = splitSystem(asked.messages);
    const events = await api.messages.create({ ...request, system: system || undefined, messages });

    let text = "";
    let stopReason: string | null = null;
    let answeredBy: string | undefined;
    const usage: Usage = {};
    // Counts come at both ends of the stream. The later ones win: Ollama's first is an estimate.
    const update = (newer: Usage | undefined): void => {
      for (const name of COUNTS) usage[name] = tokenCount(newer?.[name]) ?? usage[name];
    };
    for await (const event of events) {
      if (event.type === "message_start") {
        answeredBy = event.message.model;
        update(event.message.usage);
      } else if (event.type === "content_block_delta" && event.delta.type === "text_delta") {
        text += event.delta.text;
        asked.onText?.(event.delta.text);
      } else if (event.type === "message_delta") {
        stopReason = event.delta.stop_reason ?? stopReason;
        update(event.usage);
      }
    }
    if (!stopReason) throw endedEarly();

    // The cached tokens are outside input_tokens.
    const cached = (usage.cache_creation_input_tokens ?? 0) + (usage.cache_read_input_tokens ?? 0);
    return {
      text,
      promptTokens: (usage.input_tokens ?? NaN) + cached || null,
      cachedTokens: usage.cache_read_input_tokens ?? null,
      replyTokens: usage.output_tokens ?? null,
      cutBy:
        stopReason === "max_tokens" || stopReason === "model_context_window_exceeded"
          ? "reply-limit"
          : undefined,
      request,
      response: { model: answeredBy, stop_reason: stopReason, usage },
    };
  }

  return {
    chat: (model, asked) => attempt(() => chat(model, asked)),
    listModels: () =>
      attempt(async () => (await api.models.list({ limit: 1000 })).data.map(({ id }) => id)),
  };
}
