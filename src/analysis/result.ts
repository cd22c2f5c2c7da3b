import { withSystem } from "../message.ts";
import type { Message } from "../message.ts";
import type { Provider, TurnRecord } from "../store/format.ts";
import type { Play, Run } from "../store/run.ts";
import { fromSpans } from "../store/spans.ts";
import { transcript } from "../store/transcript.ts";
import { checkTurn, newTokens, predictTokens, worstCheck } from "./exact.ts";
import type { Cause, Check, CountedPrompt } from "./exact.ts";
import { brokenExpectations, judgeRecall } from "./recall.ts";
import type { RecallResult } from "./recall.ts";
import { textbookOf } from "./textbook.ts";
import type { Textbook } from "./textbook.ts";

/** A count that is unknown is null, and so is a total that needs it. */
type Tokens = number | null;

export interface TurnResult extends RecallResult {
  turn: number;
  session: string | null;
  user: string;
  /** The model's words. null when no model wrote any. */
  reply: string | null;
  cut: boolean;
  messagesSent: number;
  messagesDropped: number;
  promptTokens: Tokens;
  predictedTokens: Tokens;
  difference: Tokens;
  newTokens: Tokens;
  /** As the server reported it, unlike `newTokens`, which is arithmetic. */
  cachedTokens: Tokens;
  replyTokens: Tokens;
  /** The prompts of this turn's summary calls, and what they wrote. */
  summaryTokens: Tokens;
  summaryReplyTokens: Tokens;
  durationMs: number | null;
  check: Check;
  cause: Cause | null;
  expectMet: boolean | null;
  expectBroken: string[];
  error: TurnRecord["error"] | null;
}

/** One mode's pass through a scenario, as `--format json` prints it under "runs". */
export interface Result {
  mode: string;
  provider: Provider;
  model: string;
  replay: boolean;
  temperature: 0 | null;
  repeat: number;
  /** Whether every turn of the scenario was answered. If not, the totals are null. */
  complete: boolean;
  totalPromptTokens: Tokens;
  textbookTokens: Tokens;
  newTokens: Tokens;
  summaryTokens: Tokens;
  check: Check;
  textbook: Textbook | null;
  turns: TurnResult[];
}

export function analyseRun(run: Run): Result[] {
  return run.plays.filter(({ turns }) => turns.length > 0).map((play) => analysePlay(run, play));
}

export function analysePlay(run: Run, play: Play): Result {
  const exchanges = transcript(run, play);
  const previous = new Map<Message[], CountedPrompt>();
  const resent = new Set<Message>();

  const turns = exchanges.map((exchange, index): TurnResult => {
    const { turn, record, stored, at } = exchange;
    const { system, promptTokens, summaries = [], error = null } = record;
    const messages = fromSpans(record.sent, stored);
    const predictedTokens = messages.length ? predictTokens({ system, messages }, run.sizes) : null;
    const now = { system, messages, promptTokens, predictedTokens };
    const before = previous.get(stored);
    previous.set(stored, now);
    if (!error) for (const sent of messages) resent.add(sent);

    const verdict = error
      ? ({ check: "unchecked", cause: "no-request" } as const)
      : checkTurn(now, before, run.sizes);
    const blamesCache = verdict.check === "failed" && run.quirks.has("counts-uncached-only");
    const broken = brokenExpectations(turn, record.reply);
    return {
      turn: index + 1,
      session: turn.session ?? null,
      user: turn.user,
      reply: record.reply,
      cut: record.cut ?? false,
      messagesSent: messages.length + (system === "" ? 0 : 1),
      messagesDropped: Math.max(
        0,
        at + 1 - messages.length + record.sent.filter((span) => "role" in span).length,
      ),
      promptTokens,
      predictedTokens,
      difference:
        promptTokens === null || predictedTokens === null ? null : promptTokens - predictedTokens,
      newTokens: newTokens(now, before, run.sizes),
      cachedTokens: record.cachedTokens ?? null,
      replyTokens: record.replyTokens,
      summaryTokens: total(summaries.map((call) => call.promptTokens)),
      summaryReplyTokens: total(summaries.map((call) => call.replyTokens)),
      durationMs: record.durationMs,
      check: verdict.check,
      cause: blamesCache ? "cached-left-out" : verdict.cause,
      ...judgeRecall(exchange, turn.recall ? withSystem(system, messages) : []),
      expectMet: broken && broken.length === 0,
      expectBroken: broken ?? [],
      error,
    };
  });

  const answered = turns.filter(({ error }) => !error);
  const complete = answered.length === run.scenario.turns.length;
  const countsAreWhole = complete && !turns.some(({ cause }) => cause === "cached-left-out");
  const textbook = textbookOf(play.mode, exchanges.slice(0, answered.length), resent, run.sizes);
  const totalOf = (key: "promptTokens" | "newTokens"): Tokens =>
    countsAreWhole ? total(turns.map((turn) => turn[key])) : null;
  return {
    mode: play.mode,
    provider: run.server.provider,
    model: run.server.model,
    replay: run.settings.replay,
    temperature: run.settings.temperature,
    repeat: play.repeat,
    complete,
    totalPromptTokens: totalOf("promptTokens"),
    textbookTokens: complete ? (textbook?.tokens ?? null) : null,
    newTokens: totalOf("newTokens"),
    summaryTokens: total(turns.map((turn) => turn.summaryTokens)),
    check: worstCheck(answered.map(({ check }) => check)),
    textbook,
    turns,
  };
}

export function total(values: Tokens[]): Tokens {
  return values.reduce((sum, value) => (sum === null || value === null ? null : sum + value), 0);
}
