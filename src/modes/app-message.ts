// An application's message may have null content, or parts such as images. The modes read it as
// text, and the application gets its own message back.
import { UsageError } from "../core/errors.ts";
import type { Message } from "../core/message.ts";
import type { ToolCall } from "../core/tools.ts";
import { isTextPart } from "./as-message.ts";
import { once } from "./once.ts";

/** A message of OpenAI's or Ollama's client. Whatever else it holds is passed on. */
export interface AppMessage {
  role: string;
  content?: string | readonly unknown[] | null;
}

/** A symbol is carried over when a remedy makes a changed copy of the message. */
const WRITTEN = Symbol("the application's message");

export const asText = once((written: AppMessage): Message => {
  const { tool_calls } = written as Message;
  if (typeof written.content === "string" && !tool_calls) return written as Message;
  refuseOtherShapes(written);
  const read = { content: textIn(written), tool_calls: tool_calls?.map(withJsonArguments) };
  return { ...written, ...read, [WRITTEN]: written } as Message;
});

/** How Anthropic's messages and OpenAI's Responses API mark a call and its result. */
const OTHER_TOOL_TYPES = ["tool_use", "tool_result", "function_call", "function_call_output"];

/** Read as plain messages, these would never be masked, and a result could lose its call. */
function refuseOtherShapes(written: AppMessage): void {
  for (const part of [written, written.content].flat()) {
    const { type } = Object(part);
    if (!OTHER_TOOL_TYPES.includes(type)) continue;
    throw new UsageError(
      `A mode cannot read "${type}". Store calls as tool_calls and results with the role "tool", ` +
        "as OpenAI's chat messages do, and convert what the mode returns.",
    );
  }
}

function textIn({ content }: AppMessage): string {
  if (typeof content === "string") return content;
  return (content ?? [])
    .filter(isTextPart)
    .map(({ text }) => text)
    .join("\n");
}

/** OpenAI's client gives a call's arguments as JSON, and Ollama's as an object. */
function withJsonArguments(call: ToolCall): ToolCall {
  const given: unknown = call.function?.arguments;
  if (typeof given !== "object") return call;
  return { ...call, function: { ...call.function, arguments: JSON.stringify(given) } };
}

export function asWritten(sent: Message & { [WRITTEN]?: AppMessage }): AppMessage {
  const written = sent[WRITTEN];
  if (!written) return sent;
  if (asText(written) === sent) return written;
  // +quote and +mask have changed the text. A question keeps its images.
  const parts = sent.role === "user" && Array.isArray(written.content) ? written.content : [];
  const others = parts.filter((part) => !isTextPart(part));
  const text = sent.content;
  return { ...written, content: others.length > 0 ? [{ type: "text", text }, ...others] : text };
}
