// What the three wire formats have in common. Each one's file says only how it spells these.
import type { Message } from "../core/message.ts";
import type { Capabilities } from "../core/model.ts";
import type { Reply } from "../core/reply.ts";
import type { Tool } from "../core/tools.ts";
import type { Http } from "./http.ts";

/** One way to tell a model how much to think. */
export interface Effort {
  /** What it adds to a request. */
  fields: Record<string, unknown>;
  isOff?: boolean;
}

/** Says nothing, and so leaves it to the model. */
export const USUAL_EFFORT: Effort = { fields: {} };

export interface Thinking {
  /** Whether the server says that the model can think. If not, its replies may yet show it. */
  isDeclared?: boolean;
  /** What requests start with, if not `USUAL_EFFORT`. */
  usual?: Effort;
  /** What to try on a model that thinks, lowest first. The last one is always accepted. */
  efforts: Effort[];
}

/** Fields that a request does without once a server has shown that it cannot take them. */
export type OptionalField = "stream_options" | "stream" | "max_tokens" | "temperature";

interface WireRequest {
  model: string;
  messages: Message[];
  tools?: readonly Tool[];
  systemParts?: readonly Message[];
  /** The most tokens that the model may write, its reasoning included. */
  limit: number;
  /** The tokens that reasoning is given. A probe uses none, but needs the same window. */
  room: number;
  temperature: number | undefined;
  effort: Effort;
  refused: OptionalField[];
}

export interface Piece {
  text: string;
  reasoning: string;
  /** A tool call, or a part of one, as text. */
  call?: string;
}

/** All that a server says of a reply besides its words. */
export interface Receipt extends Omit<Reply, "text" | "reasoning" | "cutBy" | "stoppedBy"> {
  /** The server's own word for why the reply ended. */
  ending: string;
  /** Some services only count their models' reasoning, and never show it. */
  hasHiddenReasoning?: boolean;
}

export interface Protocol {
  capabilities: Omit<Capabilities, "writesReplies">;
  /** Callers wrap `listModels` and `send` in this, for its retries and its error messages. */
  attempt: Http["attempt"];
  listModels(): Promise<string[]>;
  thinking(model: string): Promise<Thinking>;
  /** Makes one request, once, and passes on each piece as it arrives. */
  send(request: WireRequest, write: (piece: Piece) => void): Promise<Receipt>;
}

const STOP =
  /^(finish_reason_)?(stop(ped|_sequence|_word|_token)?|eo[gst](_token)?|end(_turn|_of_turn|_of_text|oftext)?|completed?|finish(ed)?|done|normal)$/i;
const LIMIT = /^(finish_reason_)?(length|limit|token_limit|max_(\w+_)?(tokens|length))$/i;
const WINDOW = /context|model_length/i;

/** Most servers use one word for the reply limit and a full window, so the reply's length decides. */
export function readEnding(
  ending: string,
  replyTokens: number | null,
  limit: number,
): Pick<Reply, "cutBy" | "stoppedBy"> {
  if (STOP.test(ending)) return {};
  if (WINDOW.test(ending)) return { cutBy: "context-window" };
  if (!LIMIT.test(ending)) return { stoppedBy: ending };
  return { cutBy: (replyTokens ?? limit) < limit ? "context-window" : "reply-limit" };
}

/** Reads a message or a part of one. Its `content` is a string, or a list of typed parts. */
export function pieceOf(message: unknown): Piece {
  const { content, refusal, ...apart } = Object(message);
  const parts: unknown[] = [content].flat();
  const isThought = (part: unknown): boolean => /think|reason/.test(Object(part).type);
  // Some servers send the same reasoning under two of these names.
  const { thinking, reasoning, reasoning_content, reasoning_details } = apart;
  return {
    text: wordsOf(parts.filter((part) => !isThought(part))) || wordsOf(refusal),
    reasoning:
      wordsOf(thinking || reasoning || reasoning_content || reasoning_details) ||
      wordsOf(parts.filter(isThought)),
    call: [apart.tool_calls, parts].flat().map(callTextOf).join("") || undefined,
  };
}

/** Ollama sends a call whole. The others send its name, and then its arguments in pieces. */
function callTextOf(part: unknown): string {
  const { function: call, partial_json } = Object(part);
  const { name, arguments: given = partial_json } = Object(call ?? part);
  const json = typeof given === "string" ? given : (JSON.stringify(given) ?? "");
  return (name ? `\n→ ${name} ` : "") + json;
}

function wordsOf(value: unknown): string {
  if (typeof value === "string") return value;
  if (Array.isArray(value)) return value.map(wordsOf).join("");
  const { text, thinking, reasoning, summary, refusal } = Object(value);
  const inner: unknown = text ?? thinking ?? reasoning ?? summary ?? refusal;
  return inner ? wordsOf(inner) : "";
}

/** Takes each field in which a server may report a count. Gives null if none holds one. */
export function tokenCount(...values: unknown[]): number | null {
  const counts = values.filter((value) => Number.isSafeInteger(value) && Number(value) >= 0);
  return counts.length > 0 ? Math.max(...(counts as number[])) : null;
}
