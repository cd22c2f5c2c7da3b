// Sizes a model's own replies with no probe. The server counted each one as it wrote it, and that
// count plus the wrapper is its size. It is observed apart from the prompt counts, so it can
// disagree with them, and a reply is then probed after all.
import { FILLER_REPLY, predictTokens } from "../analysis/exact.ts";
import { sizeIn } from "../core/run/sizes.ts";
import type { Sizes } from "../core/run/sizes.ts";
import type { PlayedTurn } from "../core/run/transcript.ts";
import type { Sizer } from "./sizer.ts";

/** The filler's text is one token, and most servers count the token that ends a reply. */
const FILLER_WRITTEN_TOKENS = 2;

/** The tokens that the server says it wrote for each reply, with the end token, by the reply's text. */
export function writtenTokensOf(turns: PlayedTurn[]): Map<string, number> {
  const written = new Map<string, number>();
  for (const { reply } of turns) {
    // Reasoning is in the count, but is never sent back. A reply that was cut had no end token.
    if (reply?.text && reply.replyTokens && !reply.reasoning)
      written.set(reply.text, reply.replyTokens + (reply.cutBy ? 1 : 0));
  }
  return written;
}

/** Every other message that these turns sent must have its size already. */
export async function sizeWrittenReplies(
  turns: PlayedTurn[],
  written: Map<string, number>,
  sizes: Sizes,
  sizer: Sizer,
): Promise<void> {
  let wrapperTokens = ((await sizer.measure(FILLER_REPLY)) ?? NaN) - FILLER_WRITTEN_TOKENS;
  for (const { system, sent, reply } of turns) {
    if (!reply) continue;
    const messages = sent();
    const unsized = messages.filter((one) => sizeIn(sizes, one) === undefined);
    for (const resent of unsized) {
      const writtenTokens = written.get(resent.content) ?? NaN;
      // This is null while a second reply has no size, so two errors can never cancel out.
      const rest = predictTokens(
        { system, messages: messages.filter((one) => one !== resent) },
        sizes,
      );
      const tokens = writtenTokens + wrapperTokens;
      if (rest !== null && rest + tokens === reply.promptTokens) sizer.keep(resent, tokens);
      // A probe also shows how this server counts what it writes, which the next reply goes by.
      else wrapperTokens = ((await sizer.measure(resent)) ?? NaN) - writtenTokens;
    }
  }
}
