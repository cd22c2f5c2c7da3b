// Asks any server that speaks Anthropic's messages.
import Anthropic from "@anthropic-ai/sdk";
import { splitSystem } from "../core/message.ts";
import type { ConnectOptions } from "./connection.ts";
import { endedEarly } from "./failures.ts";
import { openHttp, SDK_OPTIONS } from "./http.ts";
import type { Endpoint } from "./http.ts";
import { pieceOf, tokenCount, USUAL_EFFORT } from "./protocol.ts";
import type { Effort, Protocol } from "./protocol.ts";
import { anthropicMessages, anthropicTool } from "./wire-messages.ts";

const EFFORTS: Effort[] = [
  { fields: { thinking: { type: "disabled" } }, isOff: true },
  // Some models take only this way of saying "off", which is the same where there are no tools.
  { fields: { thinking: { type: "between_tools" } }, isOff: true },
  { fields: { output_config: { effort: "low" } } },
  USUAL_EFFORT,
];

const COUNTS = [
  "input_tokens",
  "cache_creation_input_tokens",
  "cache_read_input_tokens",
  "output_tokens",
] as const;
type AnthropicUsage = Partial<Record<(typeof COUNTS)[number], number | null>>;

export function anthropicClient(endpoint: Endpoint, options: ConnectOptions): Protocol {
  // The SDK sends a bearer token, but servers modelled on its older versions read x-api-key.
  const keyed = { ...endpoint, keyHeader: endpoint.isMaker ? undefined : "x-api-key" };
  const { fetch, attempt } = openHttp(keyed, "an Anthropic-style", options);
  const api = new Anthropic({
    ...SDK_OPTIONS,
    baseURL: endpoint.address.url,
    fetch,
    streamIdleTimeout: null,
    openTelemetry: false,
  });

  const send: Protocol["send"] = async (asked, write) => {
    const request = {
      model: asked.model,
      stream: true as const,
      ...asked.effort.fields,
      temperature: asked.temperature,
      max_tokens: asked.limit,
    };
    const { system, rest } = splitSystem(asked.messages);
    const events = await api.messages.create({
      ...request,
      system: system || undefined,
      messages: anthropicMessages(rest),
      tools: asked.tools?.map(anthropicTool),
    });

    let hasHiddenReasoning = false;
    let stopReason: string | null = null;
    let answeredBy: string | undefined;
    const usage: AnthropicUsage = {};
    // Counts come at both ends of the stream. The later ones win: Ollama's first is an estimate.
    const update = (newer: AnthropicUsage | undefined): void => {
      for (const name of COUNTS) usage[name] = tokenCount(newer?.[name]) ?? usage[name];
    };
    for await (const event of events) {
      if (event.type === "message_start") {
        answeredBy = event.message.model;
        update(event.message.usage);
      } else if (event.type === "content_block_start") {
        // The text of a thinking block may be left out, or encrypted.
        hasHiddenReasoning ||= /thinking/.test(event.content_block?.type);
        write(pieceOf({ content: event.content_block }));
      } else if (event.type === "content_block_delta") {
        write(pieceOf({ content: event.delta }));
      } else if (event.type === "message_delta") {
        stopReason = event.delta.stop_reason ?? stopReason;
        update(event.usage);
      }
    }
    if (!stopReason) throw endedEarly();

    // The cached tokens are outside input_tokens.
    const cached = (usage.cache_creation_input_tokens ?? 0) + (usage.cache_read_input_tokens ?? 0);
    return {
      ending: stopReason,
      hasHiddenReasoning,
      promptTokens: (usage.input_tokens ?? NaN) + cached || null,
      cachedTokens: usage.cache_read_input_tokens ?? null,
      cacheWriteTokens: usage.cache_creation_input_tokens ?? null,
      replyTokens: usage.output_tokens ?? null,
      request,
      response: { model: answeredBy, stop_reason: stopReason, usage },
    };
  };

  return {
    capabilities: { takesNumCtx: false, takesSystemApart: true, countName: "input_tokens" },
    attempt,
    send,
    thinking: async () => ({ efforts: EFFORTS }),
    listModels: async () => (await api.models.list({ limit: 1000 })).data.map(({ id }) => id),
  };
}
