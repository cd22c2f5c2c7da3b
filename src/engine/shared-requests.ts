import { withSystem } from "../core/message.ts";
import type { ChatModel, ChatRequest } from "../core/model.ts";
import type { Reply } from "../core/reply.ts";
import { replyLimit } from "../core/run/run.ts";
import type { Run } from "../core/run/run.ts";
import { transcript } from "../core/run/transcript.ts";
import { PromptTree } from "./prompt-tree.ts";

/**
 * Makes each distinct request of one repeat once, so that its modes differ only where their
 * prompts do. A resumed run shares its saved replies too, as it would have done unbroken.
 */
export function sharingRequests(model: ChatModel, run: Run, repeat: number): ChatModel["chat"] {
  const asked = new PromptTree<Map<ChatRequest["maxTokens"], Promise<Reply>>>();
  const once = (
    { messages, maxTokens }: ChatRequest,
    ask: () => Promise<Reply>,
  ): Promise<Reply> => {
    const replies = (asked.placeOf(messages).value ??= new Map());
    if (!replies.has(maxTokens)) replies.set(maxTokens, ask());
    return replies.get(maxTokens)!;
  };

  for (const play of run.plays.filter((other) => other.repeat === repeat)) {
    for (const { turn, error, system, sent, reply } of transcript(run, play)) {
      const request = { messages: withSystem(system, sent()), maxTokens: replyLimit(run, turn) };
      if (reply && !error) void once(request, async () => reply);
    }
  }
  return (request) => once(request, () => model.chat(request));
}
