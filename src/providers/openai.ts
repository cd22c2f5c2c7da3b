// Asks any server that speaks OpenAI's chat completions.
import OpenAI from "openai";
import { withSystemParts } from "../core/system-parts.ts";
import type { ConnectOptions } from "./connection.ts";
import { endedEarly } from "./failures.ts";
import { openHttp, SDK_OPTIONS } from "./http.ts";
import type { Endpoint } from "./http.ts";
import { pieceOf, USUAL_EFFORT } from "./protocol.ts";
import type { Effort, Protocol } from "./protocol.ts";
import { countsOf } from "./usage.ts";

const EFFORTS: Effort[] = [
  { fields: { reasoning_effort: "none" }, isOff: true },
  // llama.cpp and vLLM pass this to the model's template.
  { fields: { chat_template_kwargs: { enable_thinking: false } }, isOff: true },
  { fields: { reasoning_effort: "minimal" } },
  { fields: { reasoning_effort: "low" } },
  USUAL_EFFORT,
];

export function openAiClient(endpoint: Endpoint, options: ConnectOptions): Protocol {
  const { fetch, attempt } = openHttp(endpoint, "an OpenAI-style", options);
  const api = new OpenAI({ ...SDK_OPTIONS, baseURL: endpoint.address.url, fetch });

  const send: Protocol["send"] = async (asked, write) => {
    const { model, refused } = asked;
    const stream = !refused.includes("stream");
    const asksForCounts = !refused.includes("stream_options");
    // OpenAI has retired max_tokens. Ollama ignores its successor, and would write without limit.
    const isRetired = endpoint.isMaker || refused.includes("max_tokens");
    const request = {
      model,
      stream,
      ...(asksForCounts && { stream_options: { include_usage: true } }),
      ...asked.effort.fields,
      temperature: asked.temperature,
      [isRetired ? "max_completion_tokens" : "max_tokens"]: asked.limit,
    };
    const answer = await api.chat.completions.create({
      ...request,
      messages: withSystemParts(
        asked.messages,
        asked.systemParts,
      ) as OpenAI.ChatCompletionMessageParam[],
      tools: asked.tools as OpenAI.ChatCompletionTool[] | undefined,
    });

    let ending: string | undefined;
    let usage: OpenAI.CompletionUsage | undefined;
    let answeredBy: string | undefined;
    const chunks = stream ? (answer as AsyncIterable<unknown>) : [answer];
    for await (const chunk of chunks) {
      const { choices, usage: counts, model: name } = chunk as OpenAI.ChatCompletionChunk;
      const { delta, message, finish_reason } = Object(choices?.[0]);
      write(pieceOf(delta ?? message));
      ending = finish_reason || ending;
      usage = counts ?? usage;
      answeredBy = name || answeredBy;
    }
    if (!ending) throw endedEarly();
    const response = { model: answeredBy, finish_reason: ending, usage };
    return { ending, ...countsOf(usage), request, response };
  };

  return {
    capabilities: { takesNumCtx: false, takesSystemApart: false, countName: "prompt_tokens" },
    attempt,
    send,
    thinking: async () => ({ efforts: EFFORTS }),
    listModels: async () => (await api.models.list()).data.map(({ id }) => id),
  };
}
