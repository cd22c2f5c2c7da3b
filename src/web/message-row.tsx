// A message on one line. It opens into its whole text, and into its tokens where they can be counted.
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { ComparedMode } from "../analysis/comparison.ts";
import { turnsAndAsks } from "../analysis/result.ts";
import type { TurnResult } from "../analysis/result.ts";
import { replyMessage, textOf } from "../core/message.ts";
import { takesReplyLine } from "../core/run/run.ts";
import type { Tool } from "../core/tools.ts";
import type { ListedMessage } from "../report/conversation.ts";
import { modelText } from "../report/dialogue.ts";
import { showCell } from "../report/formats/cells.ts";
import { spansOf } from "../report/quotes.ts";
import { recordedTurn } from "../report/recorded.ts";

interface Props {
  message: ListedMessage;
  /** The facts to mark. */
  items: string[][];
  hasCounter: boolean;
  tools?: Tool[];
}

export function MessageRow({ message, items, hasCounter, tools }: Props): VNode {
  const { status, role, turn, tokens } = message;
  const [isOpen, setOpen] = useState(false);
  return (
    <details
      class={`message ${status}`}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      <summary>
        <span class="turn">
          {!!turn && (
            <>
              <span class="unseen">Turn </span>
              {turn}
            </>
          )}
        </span>
        <span class="role">{role}</span>
        <Marked text={textOf(message)} items={items} fromFact={!isOpen} />
        <span class="status">{status}</span>
        <span class="size">
          {showCell(tokens)}
          <span class="unseen"> tokens</span>
        </span>
      </summary>
      {isOpen && hasCounter && <Tokens message={message} tools={tools} />}
    </details>
  );
}

interface MarkedProps {
  text: string;
  items: string[][];
  fromFact?: boolean;
}

function Marked({ text, items, fromFact }: MarkedProps): VNode {
  const spans = spansOf(text, items);
  // On one line, a fact far into the text would be out of sight.
  const from =
    fromFact && spans[0] && spans[0].start > 45
      ? text.lastIndexOf(" ", spans[0].start - 20) + 1
      : 0;
  return (
    <span class="text" dir="auto">
      {from > 0 && "… "}
      {spans.map(({ start, end }, at) => (
        <>
          {showCell(text.slice(spans[at - 1]?.end ?? from, start))}
          <mark>{showCell(text.slice(start, end))}</mark>
        </>
      ))}
      {showCell(text.slice(spans.at(-1)?.end ?? 0))}
    </span>
  );
}

function Tokens({ message, tools }: Pick<Props, "message" | "tools">): VNode {
  const [pieces, setPieces] = useState<string[]>([]);
  useEffect(
    () =>
      void window
        .loadCounter?.()
        .then(({ scriptedTokens }) => setPieces(scriptedTokens(message, tools))),
    [message],
  );
  return (
    <p class="tokens">
      {pieces.map((piece) => (
        <span class={/^<\|\w+\|>$/.test(piece) ? "special" : undefined}>
          {showCell(piece).replaceAll("\n", "↵") || "…"}
        </span>
      ))}
    </p>
  );
}

interface ReplyProps {
  mode: ComparedMode;
  turn: number;
  recorded: ComparedMode[];
}

/** What came back, with who wrote it, and its verdict if the turn has a check. */
export function ReplyRow({ mode, turn, recorded }: ReplyProps): VNode | null {
  const scripted = mode.run.scenario.turns[turn - 1]!;
  const own = turnsAndAsks(mode.result)[turn - 1]!;
  const fromRecording = recordedTurn(mode, turn, recorded);
  const { reply, recall, cutBy, error } = fromRecording ?? own;
  const isScripted = takesReplyLine(mode.run, scripted) && own.factsSent === null;
  const line = isScripted ? textOf(replyMessage(scripted.reply ?? "", scripted.calls)) : undefined;
  const words = reply ?? line ?? "";
  const who = fromRecording
    ? `${recorded[0]!.run.server.model}, recorded earlier`
    : reply !== null
      ? mode.run.server.model
      : mode.isPredicted
        ? "The reply that it is predicted on"
        : "The script";
  const facts = factsLine(own, mode);
  if (!words && !facts && !error) return null;
  return (
    <div class="reply" tabIndex={0} role="group" aria-label="The reply">
      <p>
        {words && <span class="role">{who}</span>}
        {facts && (
          <b class={own.factsSent ? "good" : "bad"}>
            {facts}
            {recall && `: ${recall}`}
          </b>
        )}
        {error && <b class="bad">{error.message}</b>}
      </p>
      {words && <Marked text={modelText(words, cutBy)} items={scripted.recall ?? []} />}
    </div>
  );
}

function factsLine({ neverSaid, factsSent }: TurnResult, { isPredicted }: ComparedMode): string {
  if (neverSaid.length > 0) return "The facts were never said";
  if (factsSent === null) return "";
  if (isPredicted) return `The facts would be ${factsSent ? "sent" : "dropped"}`;
  return `The facts were ${factsSent ? "sent" : "not sent"}`;
}
