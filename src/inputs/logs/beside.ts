// Proxies and tracing tools log a request's reply and time beside its messages:
//   { "startTime": …, "request": { "messages": […] }, "response": { "choices": [{ "message": … }] } }
import { withBodiesRead } from "./bodies.ts";
import { fieldsOf, isFields, itemsOf } from "./fields.ts";
import type { Fields } from "./fields.ts";
import { timeOf } from "./time.ts";

export const REPLY_KEYS = ["response", "response_body", "choices", "output", "content"];

/** The reply that is logged beside a list of messages. `FoundList` explains `around` and `keys`. */
export function replyBeside(around: Fields[], keys: string[]): unknown[] {
  const replies = around.flatMap((fields, at) =>
    REPLY_KEYS.filter((key) => key !== keys[at]).map((key) =>
      replyIn(key === "response_body" ? responseIn(fields[key]) : fields[key]),
    ),
  );
  return replies.find((reply) => reply.length > 0) ?? [];
}

export function timeBeside(around: Fields[]): number | undefined {
  const responses = around.map(({ response }) => fieldsOf(response));
  return [...around, ...responses].map(timeOf).find((timeMs) => timeMs !== undefined);
}

/** A raw body is never the reply's own text. If it is not JSON, it is a stream or an error page. */
function responseIn(body: unknown): Fields {
  return fieldsOf(withBodiesRead({ body }).body);
}

/** The reply as messages. A failed request's response has none. */
function replyIn(value: unknown): unknown[] {
  if (typeof value === "string") return value ? [{ role: "assistant", content: value }] : [];
  if (isFields(value)) {
    if (value.role === "assistant") return [value];
    // An error has a message too, but as plain text.
    const { body, message, choices, output, content } = value;
    return replyIn([body, message].find(isFields) ?? choices ?? output ?? content);
  }
  const items = itemsOf(value).map(fieldsOf);
  if (items.length === 0) return [];
  // Of several choices, a chat goes on with the first.
  if (isFields(items[0]!.message)) return replyIn({ role: "assistant", ...items[0]!.message });
  if (items.some(({ role, type }) => role === "assistant" || type === "function_call")) {
    return items.map((item) => ({ role: "assistant", ...item, isPart: true }));
  }
  return items.every(({ type }) => type) ? [{ role: "assistant", content: items }] : [];
}
