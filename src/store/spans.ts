// A request is saved as ranges of stored messages, because saving each in full would make the
// file quadratic too. Messages 0 1 2 3 are [0, 4]; messages 0 2 4 are [0, 5, 2].
import { sameMessage } from "../message.ts";
import type { Message } from "../message.ts";
import type { Span } from "./format.ts";

export function toSpans(sent: readonly Message[], stored: readonly Message[]): Span[] {
  const spans: Span[] = [];
  let searchFrom = 0;
  for (const item of sent) {
    // By identity first: two stored messages can have the same text.
    let at = stored.indexOf(item, searchFrom);
    if (at < 0) at = stored.findLastIndex((other) => sameMessage(item, other));
    if (at < 0) {
      spans.push({ role: item.role, content: item.content });
      continue;
    }
    searchFrom = at + 1;
    const open = spans.at(-1);
    if (!Array.isArray(open)) spans.push([at, at + 1]);
    else if (at === open[1] - 1 + (open[2] ?? 1)) open[1] = at + 1;
    else if (open[1] - open[0] === 1 && at === open[0] + 2)
      spans.splice(-1, 1, [open[0], at + 1, 2]);
    else spans.push([at, at + 1]);
  }
  return spans;
}

export function fromSpans(spans: readonly Span[], stored: readonly Message[]): Message[] {
  const sent: Message[] = [];
  for (const span of spans) {
    if (!Array.isArray(span)) sent.push(span);
    else {
      const [from, to, step = 1] = span;
      for (let at = from; at < Math.min(to, stored.length); at += step) sent.push(stored[at]!);
    }
  }
  return sent;
}
