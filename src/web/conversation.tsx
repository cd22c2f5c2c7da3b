// One turn of one mode: the messages that were sent and dropped, the reply, and the bill.
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { ComparedMode } from "../analysis/comparison.ts";
import { lastMention } from "../analysis/recall/match.ts";
import { tokenizerIn } from "../core/model.ts";
import { messageKey } from "../core/message.ts";
import { transcript } from "../core/run/transcript.ts";
import { count, figure } from "../core/words.ts";
import { describeMode } from "../modes/names.ts";
import { messagesAt } from "../report/conversation.ts";
import type { ListedMessage } from "../report/conversation.ts";
import { Bill } from "./bill.tsx";
import { MessageRow, ReplyRow } from "./message-row.tsx";

/** With more messages than this, stretches in which nothing changes are folded away. */
const MOST_ROWS = 13;
/** With no more than this, each message has room for several lines. */
const FEW_ROWS = 6;

interface Props {
  mode: ComparedMode;
  turn: number;
  recorded: ComparedMode[];
}

export function Conversation({ mode, turn, recorded }: Props): VNode {
  const { run, play } = mode;
  const turns = useMemo(() => transcript(run, play), [mode]);
  const messages = useMemo(() => messagesAt(run, turns, turn - 1), [turns, turn]);
  // Before the turn that asks for them, the facts are marked too, so that they can be watched leaving.
  const { session } = turns[turn - 1]!.turn;
  const items =
    run.scenario.turns.slice(turn - 1).find((later) => later.recall && later.session === session)
      ?.recall ?? [];
  const [unfolded, setUnfolded] = useState<ListedMessage[]>();
  const rows = useMemo(
    () => (unfolded === messages ? messages : fold(messages, items)),
    [messages, unfolded],
  );

  const name = turns[turn - 1]!.record.typed?.mode ?? mode.mode;
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => void list.current?.scrollTo(0, list.current.scrollHeight), [messages]);

  return (
    <>
      <p class="does">
        <b>{name}</b> {describeMode(name)}.
      </p>
      <div
        class={rows.length <= FEW_ROWS ? "messages roomy" : "messages"}
        style={{ "--digits": `${String(turns.length).length + 0.8}ch` }}
        ref={list}
        tabIndex={0}
        role="group"
        aria-label="Messages"
      >
        {rows.map((row) =>
          Array.isArray(row) ? (
            <button
              class={`message folded ${row[0]!.status}`}
              onClick={() => setUnfolded(messages)}
            >
              {describeStretch(row)}
            </button>
          ) : (
            <MessageRow
              key={`${row.turn} ${messageKey(row)}`}
              message={row}
              items={items}
              tools={run.scenario.tools}
              hasCounter={tokenizerIn(run.server) === "llama3"}
            />
          ),
        )}
      </div>
      <Bill mode={mode} turn={turn} messages={messages} />
      <ReplyRow mode={mode} turn={turn} recorded={recorded} />
    </>
  );
}

/** Keeps the ends, each edge between sent and dropped, and the first few messages that hold a fact. */
function fold(messages: ListedMessage[], items: string[][]): (ListedMessage | ListedMessage[])[] {
  if (messages.length <= MOST_ROWS) return messages;
  const newestFirst = messages.toReversed();
  const sent = newestFirst.filter(({ status }) => status === "sent");
  const holders = items.flatMap((item) =>
    [newestFirst, sent].map((some) => some[lastMention(some, item)]),
  );
  const edges = messages.filter(
    ({ status }, at) => status !== messages[at - 1]?.status || status !== messages[at + 1]?.status,
  );
  const kept = new Set([
    ...holders,
    ...edges.slice(-2 * MOST_ROWS),
    messages[0],
    ...messages.slice(-4),
  ]);

  const rows: (ListedMessage | ListedMessage[])[] = [];
  for (const message of messages) {
    const open = rows.at(-1);
    if (kept.has(message)) rows.push(message);
    else if (Array.isArray(open)) open.push(message);
    else rows.push([message]);
  }
  return rows.flatMap((row) => (Array.isArray(row) && row.length < 3 ? row : [row]));
}

function describeStretch(stretch: ListedMessage[]): string {
  const sent = stretch.filter(({ status }) => status === "sent").length;
  const how =
    sent === 0 ? "dropped" : sent === stretch.length ? "sent" : `of which ${figure(sent)} sent`;
  const [first, last] = [stretch[0]!.turn, stretch.at(-1)!.turn];
  return `${count(stretch.length, "more message")}, ${how}${first && last ? `, from turns ${first} to ${last}` : ""}`;
}
