// Hands the requests of a play to the biller.
import { message, replyMessage } from "../core/message.ts";
import type { Message } from "../core/message.ts";
import { pricesReplyLines } from "../core/run/run.ts";
import type { Run } from "../core/run/run.ts";
import { sizeIn } from "../core/run/sizes.ts";
import type { PlayedTurn } from "../core/run/transcript.ts";
import { Biller } from "./biller.ts";
import type { Bill } from "./biller.ts";
import { FILLER_REPLY, leadingTokens } from "./exact.ts";
import type { Tariff } from "./tariff.ts";

/** The bill of one play, in which each session is a conversation. */
export function billOf(run: Run, turns: PlayedTurn[], tariff: Tariff): Bill {
  const biller = new Biller(tariff);
  addPlay(biller, run, turns);
  return biller.bill(new Set(turns.map(({ turn }) => turn.session)).size);
}

/** `turns` leaves out the asks, which are no part of the conversation. */
export function addPlay(biller: Biller, run: Run, turns: PlayedTurn[]): void {
  const tools = run.scenario.tools && JSON.stringify(run.scenario.tools);
  let opening: Message | undefined;
  for (const played of turns) {
    // A summary's prompt is written afresh each time, so no cache holds any of it.
    for (const { reply } of played.summaries) {
      const outputTokens = reply.replyTokens;
      biller.add({ ...reply, messages: [], tokensOfFirst: () => 0, outputTokens, isSummary: true });
    }
    const { system, reply } = played;
    if (opening?.content !== system) opening = message("system", system);
    const sent = played.sent();
    // A template may leave the tools out of a prompt that ends on a result.
    const ending = sent.at(-1)?.role === "tool" ? (run.sizes.ending.get("tool") ?? 0) : 0;
    biller.add({
      tools,
      messages: [opening, ...sent],
      promptTokens: reply?.promptTokens ?? null,
      tokensOfFirst: (count) =>
        (leadingTokens({ system, messages: sent.slice(0, count - 1) }, run.sizes) ?? NaN) + ending,
      sentAtMs: played.turn.timeMs,
      outputTokens: outputTokens(run, played),
      cachedTokens: reply?.cachedTokens,
      cacheWriteTokens: reply?.cacheWriteTokens,
    });
  }
}

/** undefined where the reply's text is not known: a stand-in, or a line that was never sized. */
function outputTokens(run: Run, { turn, reply }: PlayedTurn): number | null | undefined {
  // A prediction writes nothing, but takes the count of the reply that it is played on.
  if (reply?.text === null && reply.replyTokens !== null) return reply.replyTokens;
  if (turn.calls || (pricesReplyLines(run) && turn.reply !== undefined)) {
    const line = sizeIn(run.sizes, replyMessage(turn.reply ?? "", turn.calls));
    const filler = sizeIn(run.sizes, FILLER_REPLY);
    // The filler is one token in a wrapper, and a wrapper is not output.
    return line && filler ? line - filler + 1 : undefined;
  }
  return typeof reply?.text === "string" ? reply.replyTokens : undefined;
}
