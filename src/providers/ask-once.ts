// Makes one request of a model, in the way that adapt.ts has learnt to, and reads what came back.
import type { ChatRequest } from "../core/model.ts";
import type { Reply } from "../core/reply.ts";
import type { Demands } from "./demands.ts";
import { IncomingReply } from "./incoming-reply.ts";
import { readEnding } from "./protocol.ts";
import type { Effort, Protocol } from "./protocol.ts";

export interface Target {
  protocol: Protocol;
  model: string;
  temperature: number | undefined;
}

/** All that has been learnt of the model so far. */
export interface Learnt extends Demands {
  effort: Effort;
  opensInReasoning: boolean;
}

export interface Answer {
  reply: Reply;
  tried: Learnt;
  hasReasoned: boolean;
  /** Its reasoning had a closing tag, but no opening one. */
  isUnopened?: boolean;
  /** Its text could be reasoning that has no opening tag. */
  isInDoubt?: boolean;
  /** It reached its limit with no text, which suggests reasoning that the server does not show. */
  isBlank?: boolean;
}

export async function askOnce(
  { protocol, model, ...chosen }: Target,
  asked: ChatRequest,
  tried: Learnt,
  limit: number,
): Promise<Answer> {
  const { messages, tools, systemParts, maxTokens, onText } = asked;
  const { room, effort, refused, opensInReasoning } = tried;
  const temperature = refused.includes("temperature") ? undefined : chosen.temperature;
  const fits = maxTokens !== null && limit > maxTokens ? await fitsIn(maxTokens) : undefined;
  const incoming = new IncomingReply({ limit, fits, opensInReasoning, onText });

  const startedAt = performance.now();
  const request = {
    model,
    messages,
    tools,
    systemParts,
    limit,
    room,
    temperature,
    effort,
    refused,
  };
  const receipt = await protocol.send(request, (piece) =>
    // No tool is ever run, so a call that the model makes is taken as the text of its reply.
    incoming.write(tools && piece.call ? { ...piece, text: piece.text + piece.call } : piece),
  );
  const { ending, hasHiddenReasoning, ...counts } = receipt;
  const early = readEnding(
    tools && /^tool/.test(ending) ? "stop" : ending,
    counts.replyTokens,
    limit,
  );
  const { text, reasoning, isUnopened, isInDoubt, pastLimit } = incoming.finish(
    !early.cutBy && !early.stoppedBy,
  );

  const reply: Reply = { text, ...counts, durationMs: Math.round(performance.now() - startedAt) };
  if (refused.includes("temperature")) reply.withoutTemperature = true;
  if (maxTokens === null) Object.assign(reply, { text: null, replyTokens: null });
  else Object.assign(reply, early, reasoning && { reasoning });
  if (pastLimit) {
    Object.assign(reply, { cutBy: "reply-limit", response: { ...reply.response, pastLimit } });
  }
  const hasReasoned = !!(reasoning || hasHiddenReasoning);
  const isBlank = !!early.cutBy && !text && !pastLimit;
  return { reply, tried, hasReasoned, isUnopened, isInDoubt, isBlank };
}

/** A server takes one limit for reasoning and answer together, so the answer's is applied here. */
async function fitsIn(maxTokens: number): Promise<(answer: string) => boolean> {
  const { llama3 } = await import("./llama3-counter.ts");
  return (answer) => llama3.count(answer) <= maxTokens;
}
