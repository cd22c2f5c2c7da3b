// After a play, measures each message that it sent, so that its counts can be checked.
import { FILLER_REPLY } from "../analysis/exact.ts";
import { analysePlay } from "../analysis/result.ts";
import { message, replyMessage } from "../core/message.ts";
import type { Message } from "../core/message.ts";
import { sharedStart } from "../core/prompt-sums.ts";
import { pricesReplyLines } from "../core/run/run.ts";
import type { Play, Run } from "../core/run/run.ts";
import { transcript } from "../core/run/transcript.ts";
import type { PlayedTurn } from "../core/run/transcript.ts";
import type { Ui } from "../core/ui.ts";
import { joinTexts } from "../modes/remedies.ts";
import { sizeWrittenReplies, writtenTokensOf } from "./reply-sizes.ts";
import { settled } from "./settled.ts";
import type { Sizer } from "./sizer.ts";

/** Much of a probe's time is the server's work before it reads the prompt, and that can overlap. */
const PROBES_AT_ONCE = 3;

/** Sizes every message that a play sent. A check is never failed on a size that was not just probed. */
export async function measurePlay(run: Run, play: Play, sizer: Sizer, ui?: Ui): Promise<void> {
  const measureEach = async (messages: Message[]): Promise<void> => {
    const queue = messages.entries();
    const measureNext = async (): Promise<void> => {
      for (const [index, item] of queue) {
        ui?.progress(`${play.mode}, sizing message ${index + 1} of ${messages.length}`);
        await sizer.measure(item);
      }
    };
    await settled(Array.from({ length: PROBES_AT_ONCE }, measureNext));
  };
  const turns = transcript(run, play);
  const wanted = messagesToSize(run, play, turns);
  if (!sizer.usesProbes) return measureEach(wanted);

  const written = writtenTokensOf(turns);
  const isWritten = ({ role, content }: Message): boolean =>
    role === "assistant" && written.has(content);
  await measureEach(wanted.filter((one) => !isWritten(one)));
  if (wanted.some(isWritten)) await sizeWrittenReplies(turns, written, run.sizes, sizer);
  // The bill of a replay or a watch needs the size of a last reply too, which no prompt held.
  await measureEach(wanted.filter(isWritten));

  if (analysePlay(run, play).check !== "failed") return;
  sizer.forgetEarlierRuns();
  await measureEach(wanted);
  await sizer.testForUncachedCounts();
}

function messagesToSize(run: Run, play: Play, turns: PlayedTurn[]): Message[] {
  const systems = new Set<string>();
  const others = new Set<Message>();
  let last: Message[] = [];
  for (const { turn, system, sent, reply } of turns) {
    if (!reply) continue;
    systems.add(system);
    const messages = sent();
    for (const item of messages.slice(sharedStart(messages, last))) others.add(item);
    last = messages;
    // No server counts a `reply` line as output, so the bill prices it from its size.
    if (turn.calls || (pricesReplyLines(run) && turn.reply))
      others.add(replyMessage(turn.reply ?? "", turn.calls)).add(FILLER_REPLY);
  }
  // With this one more size, a page can predict any mode that pins the facts.
  const { system, facts } = run.scenario;
  if (facts && play.mode === "all") systems.add(joinTexts(system, facts));
  return [...[...systems].map((system) => message("system", system)), ...others];
}
