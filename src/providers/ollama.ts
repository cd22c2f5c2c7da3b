// One turn on the wire: `send` posts the messages to /api/chat, and reads back the reply and its counts.
import { Ollama } from "ollama/browser";
import type { ChatResponse, ModelResponse, ShowResponse, Tool } from "ollama/browser";
import { refuseOverflow } from "../core/model.ts";
import { withSystemParts } from "../core/system-parts.ts";
import type { ConnectOptions } from "./connection.ts";
import { endedEarly } from "./failures.ts";
import { openHttp } from "./http.ts";
import type { Endpoint } from "./http.ts";
import { pieceOf, tokenCount, USUAL_EFFORT } from "./protocol.ts";
import type { Effort, Protocol, Thinking } from "./protocol.ts";
import { ollamaMessages } from "./wire-messages.ts";

export interface OllamaClient extends Protocol {
  api: Ollama;
  url: string;
  /** Asked without `api`, which is slow to make its first request even if nothing listens. */
  version(): Promise<unknown>;
}

/** The client's types lack the count of cached tokens. */
type Chunk = ChatResponse & { prompt_eval_cached_count?: number };

/** Ollama's own API, on this machine or in the cloud. */
export function ollamaClient(endpoint: Endpoint, options: ConnectOptions): OllamaClient {
  const { fetch, attempt } = openHttp(endpoint, "an Ollama", options);
  const { url } = endpoint.address;
  const api = new Ollama({ host: url, fetch });

  const send: Protocol["send"] = async (asked, write) => {
    const request = {
      model: asked.model,
      stream: true as const,
      ...asked.effort.fields,
      // Without these two, a prompt that is too long loses its oldest messages in silence.
      truncate: false,
      shift: false,
      options: {
        temperature: asked.temperature,
        seed: 1,
        num_ctx: options.numCtx + asked.room,
        num_predict: asked.limit,
        // Its default differs between versions, and at 1.0 small models loop until the limit.
        repeat_penalty: 1.1,
      },
    };
    const stream = await api.chat({
      ...request,
      messages: ollamaMessages(withSystemParts(asked.messages, asked.systemParts)),
      tools: asked.tools as Tool[] | undefined,
    });
    try {
      for await (const chunk of stream) {
        const { message, ...response } = chunk as Chunk;
        write(pieceOf(message));
        if (!response.done) continue;
        const promptTokens = tokenCount(response.prompt_eval_count) || null;
        // The server's window can be the larger: it holds the room, and newer servers round it up.
        refuseOverflow(promptTokens ?? 0, options.numCtx);
        return {
          ending: response.done_reason || "stop",
          promptTokens,
          cachedTokens: tokenCount(response.prompt_eval_cached_count),
          replyTokens: tokenCount(response.eval_count),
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
  };

  return {
    capabilities: { takesNumCtx: true, takesSystemApart: false, countName: "prompt_eval_count" },
    api,
    url,
    async version() {
      const headers = { accept: "application/json", "user-agent": "history-lab" };
      return Object(await (await fetch(`${url}/api/version`, { headers })).json()).version;
    },
    attempt,
    send,
    listModels: async () => (await api.list()).models?.map(({ name }) => name) ?? [],
    // A proxy may not pass /api/show on. If the server itself is at fault, the chat will say so.
    thinking: async (model) => thinkingOf(model, await api.show({ model }).catch(() => undefined)),
  };
}

export function installedModels(client: OllamaClient): Promise<ModelResponse[]> {
  return client.attempt(async () => (await client.api.list()).models ?? []);
}

type Shown = Partial<ShowResponse> & { thinking?: { values?: unknown[] } };

const LOWEST_FIRST = [false, "none", "minimal", "low", "medium", true, "high"];

function think(value: unknown): Effort {
  return { fields: { think: value }, isOff: value === false || value === "none" };
}

function declared(...values: unknown[]): Thinking {
  return { isDeclared: true, efforts: values.map(think) };
}

function thinkingOf(model: string, shown: Shown | undefined): Thinking {
  // With `think` left out, a model thinks if it can, and the server keeps the reasoning apart.
  if (!shown) return { efforts: [think(false), think("low"), USUAL_EFFORT] };

  const { values = [] } = shown.thinking ?? {};
  if (values?.length)
    return declared(LOWEST_FIRST.find((low) => values.includes(low)) ?? values[0]);
  if (!shown.capabilities?.includes("thinking")) return { usual: think(false), efforts: [] };
  if (/gpt-?oss|\.ThinkLevel/.test(`${shown.details?.family} ${shown.template}`)) {
    return declared("low");
  }
  // DeepSeek-R1's template has a switch, but the model cannot be relied on to obey it.
  return /deepseek-r1/i.test(model) ? declared(true) : declared(false, true);
}
