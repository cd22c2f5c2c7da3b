// What one turn cost: a strip in which each message is as wide as its size, and the sum.
import type { VNode } from "preact";
import type { ComparedMode } from "../analysis/comparison.ts";
import { costOfTurns, turnsAndAsks } from "../analysis/result.ts";
import { count } from "../core/words.ts";
import type { ListedMessage } from "../report/conversation.ts";
import { showCell } from "../report/formats/cells.ts";

const MOST_TERMS = 10;
const MOST_BLOCKS = 90;
const USUAL_TOKENS = 20;

interface Props {
  mode: ComparedMode;
  turn: number;
  messages: ListedMessage[];
}

export function Bill({ mode, turn, messages }: Props): VNode {
  const { result, run, repeats, isPredicted } = mode;
  const { messagesSent, promptTokens, difference, summaryTokens } = turnsAndAsks(result)[turn - 1]!;
  const soFar = costOfTurns(result.turns.slice(0, turn));
  const sent = messages.filter(({ status }) => status === "sent");
  // With no system message, the template's own tokens are a term of their own.
  const fixed =
    sent[0]?.role === "system" ? [] : [`${showCell(run.sizes.system.get("") ?? null)} (template)`];
  const ending = sent.at(-1)?.role === "tool" && run.sizes.ending.get("tool");
  const change = ending
    ? ` ${ending < 0 ? "−" : "+"} ${showCell(Math.abs(ending))} (ending on a result)`
    : "";
  const terms = [...fixed, ...sent.map(({ tokens }) => tokens)];
  const sum =
    difference === 0 && terms.length <= MOST_TERMS
      ? `${terms.map(showCell).join(" + ")}${change} = `
      : "";

  return (
    <div class="bill">
      <div class="strip" aria-hidden="true">
        {blocksOf(messages).map(({ status, tokens }) => (
          <span class={status} style={{ flexGrow: tokens }} />
        ))}
      </div>
      <p role="status">
        <span>
          {count(messagesSent, "message")} sent: {sum}
          <b>{showCell(promptTokens)}</b> tokens
          {summaryTokens !== 0 && `, and ${showCell(summaryTokens)} to summarize`}
          {isPredicted && ", predicted"}
          {repeats.length > 1 && ", in the first repeat"}
        </span>
        <span>
          <b>{showCell(soFar)}</b> {turn > result.turns.length ? "without the asks" : "so far"}
        </span>
      </p>
    </div>
  );
}

/** In a long conversation, neighbours share a block. A size that is unknown is drawn as a usual one. */
function blocksOf(messages: ListedMessage[]): { status: string; tokens: number }[] {
  const isLong = messages.length > MOST_BLOCKS;
  const blocks: { status: string; tokens: number }[] = [];
  for (const [at, { status, tokens }] of messages.entries()) {
    const open = blocks.at(-1);
    const mayShare = isLong && at < messages.length - 1;
    const isFull = blocks.length > MOST_BLOCKS;
    if (open && mayShare && (open.status === status || isFull))
      open.tokens += tokens ?? USUAL_TOKENS;
    else blocks.push({ status, tokens: tokens ?? USUAL_TOKENS });
  }
  return blocks;
}
