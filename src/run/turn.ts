import { messageOf, ModeError, ModelError } from "../errors.ts";
import { splitSystem } from "../message.ts";
import type { Message } from "../message.ts";
import type { Conversation, Helpers, NamedMode } from "../modes/mode.ts";
import type { SummaryRecord, TurnRecord } from "../store/format.ts";
import { toSpans } from "../store/spans.ts";
import type { Ask } from "./ask.ts";
import type { Summarizer } from "./summarizer.ts";

export interface TurnSetup {
  mode: NamedMode;
  ask: Ask;
  size: Helpers["size"];
  summarizer: Summarizer;
  /** The reply limit, or null to have the prompt counted and no reply written. */
  maxReply: number | null;
  onText?(text: string): void;
}

/** One turn: the mode chooses what is sent, and the model answers that and nothing else. */
export async function takeTurn(conversation: Conversation, setup: TurnSetup): Promise<TurnRecord> {
  const { mode, ask, size, summarizer, maxReply, onText } = setup;
  const stored = [...conversation.history, conversation.next];
  const summaries: SummaryRecord[] = [];
  const summarize: Helpers["summarize"] = (dropped) => summarizer.summarize(dropped, summaries);

  let messages: Message[] = [];
  let outcome: Omit<TurnRecord, "system" | "sent">;
  try {
    messages = await mode.select(conversation, { size, summarize });
    const { text, cutBy, durationMs, ...counts } = await ask({
      messages,
      maxTokens: maxReply,
      onText,
    });
    outcome = {
      reply: text,
      ...counts,
      durationMs: durationMs ?? null,
      ...(cutBy && { cut: true }),
    };
  } catch (error) {
    if (!(error instanceof ModelError || error instanceof ModeError)) throw error;
    const failure = error instanceof ModelError ? error.failure : "mode";
    const unknown = { reply: null, promptTokens: null, replyTokens: null, durationMs: null };
    outcome = { ...unknown, error: { failure, message: messageOf(error) } };
  }

  const { system, rest } = splitSystem(messages);
  return {
    system,
    sent: toSpans(rest, stored),
    ...outcome,
    ...(summaries.length > 0 && { summaries }),
  };
}
