// What a chat says around the conversation: its greeting, each turn's cost, and its verdict.
import { costOfTurns, total } from "../../analysis/result.ts";
import type { Result, TurnResult } from "../../analysis/result.ts";
import { count } from "../../core/words.ts";
import { describeMode } from "../../modes/names.ts";
import type { OpenChat } from "../../node/open-chat.ts";
import { showCell } from "../../report/formats/cells.ts";
import { text } from "../../report/report.ts";
import type { Block } from "../../report/report.ts";

const MAY_BILL =
  "Each message takes one request, and one more if it needs a summary. To check the formula, " +
  "each message that was sent is sized once with a one-token request, after a few fixed ones.";

export function greeting({ chat: { run, player, turns }, mayBill }: OpenChat): string {
  const { model, provider } = run.server;
  return [
    `Chatting with ${model} (${provider}). Type /help for commands, or quit.`,
    modeLine(player.modeName),
    run.settings.temperature === null && "This chat runs WITHOUT temperature 0.",
    mayBill && MAY_BILL,
    turns.length > 0 && `Carrying on after ${count(turns.length, "turn")}: see /history.`,
  ]
    .filter(Boolean)
    .join("\n");
}

export function modeLine(name: string): string {
  return `The mode is ${name}: it ${describeMode(name)}.`;
}

/** "4 messages sent · 104 prompt tokens · 159 so far · 0.8 s" */
export function costLine(turns: TurnResult[]): string {
  const { messagesSent, promptTokens, summaryTokens, durationMs } = turns.at(-1)!;
  const summary = summaryTokens === 0 ? "" : ` + ${showCell(summaryTokens)} to summarize`;
  return [
    `${count(messagesSent, "message")} sent`,
    `${showCell(promptTokens)} prompt tokens${summary}`,
    `${showCell(costOfTurns(turns))} so far`,
    `${(durationMs! / 1000).toFixed(1)} s`,
  ].join(" · ");
}

export function verdict({ turns, totalPromptTokens, summaryTokens, check }: Result): Block {
  const cost = showCell(total([totalPromptTokens, summaryTokens]));
  return text(
    `${count(turns.length, "turn")} took ${cost} prompt tokens. Formula check: ${check}.`,
    check === "failed" ? "bad" : undefined,
  );
}
