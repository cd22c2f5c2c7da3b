// The whole page, from top to bottom.
import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { conclusion } from "../report/conclusion.ts";
import { problemsHtml } from "../report/html/sections.ts";
import { runsReport } from "../report/runs.ts";
import { Audit, Markup } from "./audit.tsx";
import { ChatBox, Writing } from "./chat-box.tsx";
import { Explorer } from "./explorer.tsx";
import type { Shown } from "./shown.ts";
import { Toolbar } from "./toolbar.tsx";
import { useLive } from "./use-live.ts";

const NEW_CHAT =
  "Say your name, and ask for it two turns later. The mode decides whether it is still sent.";
const NO_TURN_YET = "No turn has been answered yet.";
const NOTHING_YET = "Choose a scenario above and press Run.";

export function App({ first, isServed }: { first: Shown; isServed: boolean }): VNode {
  const live = useLive(first);
  const { shown, busy, problem, notices } = live;
  const { comparison, isChat } = shown;
  const report = useMemo(() => runsReport(comparison), [comparison]);
  const hasTurns = comparison.modes.length > 0;
  const isUnderWay = hasTurns || busy || isChat;
  const title = report.title || (isChat ? "A chat" : "history-lab");
  const idle = busy || !isServed ? NO_TURN_YET : NOTHING_YET;
  const waiting = isChat ? NEW_CHAT : idle;
  const answer = useMemo(() => (hasTurns ? conclusion(comparison.modes) : ""), [comparison]);
  useEffect(() => void (document.title = title), [title]);

  return (
    <main>
      <div class={isUnderWay ? "first-screen" : undefined}>
        {isServed && <Toolbar live={live} />}
        <header>
          <p class="source">{report.source.join(" ")}</p>
          <h1 dir="auto">{title}</h1>
          <p class="answer">{busy && !isChat ? live.progress || "Starting…" : answer || waiting}</p>
        </header>
        <div role="alert">{problem && <p class="bad">{problem}</p>}</div>
        <div role="status">
          {notices.map((notice) => (
            <p class="aside">{notice}</p>
          ))}
        </div>
        <Markup html={problemsHtml(comparison)} />
        {isUnderWay && (
          <Explorer key={live.runsOpened} shown={shown} following={live.following}>
            {busy && <Writing live={live} />}
            {isServed && isChat && <ChatBox live={live} />}
          </Explorer>
        )}
      </div>
      {hasTurns && !busy && <Audit shown={shown} about={report.about} />}
    </main>
  );
}
