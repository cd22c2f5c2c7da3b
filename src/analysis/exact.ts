// The formula's second layer: a turn costs s plus the measured size of each message sent.
import { willBeJoined, message } from "../core/message.ts";
import type { Message } from "../core/message.ts";
import { sharedStart, summing } from "../core/prompt-sums.ts";
import { sizeIn } from "../core/run/sizes.ts";
import type { Sizes } from "../core/run/sizes.ts";

/** A reply of one token, which probes put around the message that they measure. */
export const FILLER_REPLY = message("assistant", "Hello");

/** From best to worst. */
const CHECKS = ["exact", "near", "unchecked", "failed"] as const;
export type Check = (typeof CHECKS)[number];

export type Cause =
  | "tokens-merged"
  | "roles-merged"
  | "not-sized"
  | "no-request"
  | "no-count"
  | "cached-left-out"
  | "bad-size"
  | "messages-dropped"
  | "tokens-added";

export interface Prompt {
  system: string;
  /** Without the system message. */
  messages: Message[];
}

export interface CountedPrompt extends Prompt {
  promptTokens: number | null;
  predictedTokens: number | null;
}

/** NaN if it is unknown. */
function sizeOf(sent: Message, sizes: Sizes): number {
  return sizeIn(sizes, sent) ?? NaN;
}

type Sum = (messages: Message[]) => number;

/** For the prompts of one play, in order, while no size changes. It is quicker on a long chat. */
export function runningSum(sizes: Sizes): Sum {
  return summing((sent) => sizeOf(sent, sizes));
}

/** The size of a prompt's first messages. null if any size is unknown. */
export function leadingTokens(
  { system, messages }: Prompt,
  sizes: Sizes,
  sum?: Sum,
): number | null {
  let tokens = sizes.system.get(system) ?? NaN;
  if (sum) tokens += sum(messages);
  else for (const sent of messages) tokens += sizeOf(sent, sizes);
  return Number.isNaN(tokens) ? null : tokens;
}

/** The size of a whole prompt. null if any size is unknown. */
export function predictTokens(prompt: Prompt, sizes: Sizes, sum?: Sum): number | null {
  const tokens = leadingTokens(prompt, sizes, sum);
  const ending = prompt.messages.at(-1)?.role === "tool" ? sizes.ending.get("tool") : 0;
  return tokens === null || typeof ending !== "number" ? null : tokens + ending;
}

/** Whether any message was measured as 0 tokens or less. If none was, no prompt need be searched. */
export function hasBadSize({ system, user, assistant, tool }: Sizes): boolean {
  const measured = [system, user, assistant, tool].flatMap((sizes) => [...sizes.values()]);
  return measured.some((tokens) => tokens !== null && tokens <= 0);
}

/** `before` is the previous request of the same session. */
export function checkTurn(
  now: CountedPrompt,
  before: CountedPrompt | undefined,
  sizes: Sizes,
  mayBeBad = true,
): { check: Check; cause: Cause | null } {
  const { promptTokens, predictedTokens, system, messages } = now;
  if (promptTokens === null) return { check: "failed", cause: "no-count" };
  if (predictedTokens === null) return { check: "unchecked", cause: "not-sized" };

  const s = sizes.system.get(system) ?? 0;
  // Some templates add nothing at all when there is no system text.
  if (
    mayBeBad &&
    (s < (system === "" ? 0 : 1) || messages.some((sent) => sizeOf(sent, sizes) <= 0))
  ) {
    return { check: "failed", cause: "bad-size" };
  }
  const difference = promptTokens - predictedTokens;
  if (difference === 0) return { check: "exact", cause: null };

  if (willBeJoined([message("system", system), ...messages])) {
    return { check: "unchecked", cause: "roles-merged" };
  }

  // Some tokenizers join a message's last character to its wrapper, which costs or saves a token.
  // So the count is near if it is off by at most a token for each message, and if the difference has
  // moved since the last request by no more than a token for each message that came or went.
  const differenceBefore =
    (before?.promptTokens ?? 0) - (before?.predictedTokens ?? before?.promptTokens ?? 0);
  const moved = Math.abs(difference - differenceBefore);
  if (moved <= messagesChanged(now, before) && Math.abs(difference) <= messages.length + 1) {
    return { check: "near", cause: "tokens-merged" };
  }
  if (difference > 0) return { check: "failed", cause: "tokens-added" };
  // A server that drops messages still keeps the system message and the newest one.
  const isBelowLeast =
    before && promptTokens < predictTokens({ system, messages: messages.slice(-1) }, sizes)! - 1;
  return { check: "failed", cause: isBelowLeast ? "cached-left-out" : "messages-dropped" };
}

function messagesChanged(now: Prompt, before: Prompt | undefined): number {
  const earlier = new Set(before?.messages);
  const kept = now.messages.filter((sent) => earlier.has(sent)).length;
  return now.messages.length + earlier.size - 2 * kept + (now.system === before?.system ? 0 : 1);
}

/** The prompt, less the leading whole messages that it shares with the request before it. */
export function newTokens(
  now: CountedPrompt,
  before: CountedPrompt | undefined,
  sizes: Sizes,
): number | null {
  if (now.promptTokens === null || now.system !== before?.system) return now.promptTokens;
  const firstChange = sharedStart(now.messages, before.messages);
  // Where a template keeps the tools' definitions for the end of a prompt, they are never shared.
  const movedTokens = sizes.ending.get("tool") ?? 0;
  let shared = before.promptTokens;
  if (firstChange < before.messages.length || movedTokens !== 0) {
    const messages = before.messages.slice(0, firstChange);
    const leading = leadingTokens({ ...now, messages }, sizes);
    shared = leading && leading + movedTokens;
  }
  return shared === null || shared > now.promptTokens ? null : now.promptTokens - shared;
}

export function worstCheck(checks: Check[]): Check {
  return CHECKS.findLast((check) => checks.includes(check)) ?? "unchecked";
}
