// Works out the figures of one play from its saved turns: counts, predictions, checks and recall.
import type { Message } from "../core/message.ts";
import type { Reply } from "../core/reply.ts";
import type { TurnRecord } from "../core/run/format.ts";
import type { Play, Run } from "../core/run/run.ts";
import type { Session } from "../core/run/session.ts";
import { placesSent, transcript } from "../core/run/transcript.ts";
import { withoutAsks } from "../core/scenario.ts";
import { UNKNOWN_BILL } from "./biller.ts";
import type { Bill } from "./biller.ts";
import { billOf } from "./cost.ts";
import {
  checkTurn,
  hasBadSize,
  newTokens,
  predictTokens,
  runningSum,
  worstCheck,
} from "./exact.ts";
import type { Cause, Check, CountedPrompt } from "./exact.ts";
import { groupsOf } from "./groups.ts";
import type { GroupResult } from "./groups.ts";
import { brokenExpectations, judgeRecall } from "./recall/verdict.ts";
import type { RecallResult } from "./recall/verdict.ts";
import type { Tariff } from "./tariff.ts";
import { textbookOf } from "./textbook.ts";
import type { Textbook } from "./textbook.ts";

/** A count that is unknown is null, and so is a total that needs it. */
type Tokens = number | null;

export interface TurnResult extends RecallResult {
  /** Asks are numbered on from the last turn. */
  turn: number;
  /** Whether the request follows tool results, and not a new user message. */
  step: boolean;
  group: string | null;
  evidence: number[] | null;
  session: string | null;
  user: string;
  /** The model's words. null when no model wrote any. */
  reply: string | null;
  reasoning: string | null;
  cut: boolean;
  cutBy: Reply["cutBy"] | null;
  messagesSent: number;
  messagesDropped: number;
  promptTokens: Tokens;
  predictedTokens: Tokens;
  difference: Tokens;
  newTokens: Tokens;
  /** As the server reported it, unlike `newTokens`, which is arithmetic. */
  cachedTokens: Tokens;
  cacheWriteTokens: Tokens;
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
export interface Result extends Partial<Bill> {
  mode: string;
  provider: string;
  model: string;
  replay: boolean;
  temperature: 0 | null;
  repeat: number;
  /** Whether every turn and ask of the scenario was answered. */
  complete: boolean;
  totalPromptTokens: Tokens;
  textbookTokens: Tokens;
  newTokens: Tokens;
  summaryTokens: Tokens;
  check: Check;
  textbook: Textbook | null;
  turns: TurnResult[];
  /** No total above includes these, and nor does the bill. */
  asks: TurnResult[];
  /** Their prompts, and those of the summary calls that were made for them. */
  askPromptTokens: Tokens;
  groups: GroupResult[];
}

export function analyseRun(run: Run, tariff?: Tariff): Result[] {
  const played = run.plays.filter(({ turns }) => turns.length > 0);
  return played.map((play) => analysePlay(run, play, tariff));
}

export function analysePlay(run: Run, play: Play, tariff?: Tariff): Result {
  const playedTurns = transcript(run, play);
  const previous = new Map<Session, CountedPrompt>();
  const resent = new Set<Message>();
  const sum = runningSum(run.sizes);
  const mayBeBad = hasBadSize(run.sizes);

  const results = playedTurns.map((played, index): TurnResult => {
    const { turn, record, session, system, reply, summaries } = played;
    const messages = played.sent();
    const promptTokens = reply?.promptTokens ?? null;
    const predictedTokens = messages.length
      ? predictTokens({ system, messages }, run.sizes, sum)
      : null;
    const now = { system, messages, promptTokens, predictedTokens };
    const before = previous.get(session);
    if (!turn.isAsk) previous.set(session, now);
    if (!record.error && !turn.isAsk) {
      // Most of a long prompt is where it was in the last one, and has been added already.
      messages.forEach((sent, at) => {
        if (sent !== before?.messages[at] && sent.role === "assistant") resent.add(sent);
      });
    }

    const verdict = reply
      ? checkTurn(now, before, run.sizes, mayBeBad)
      : ({ check: "unchecked", cause: "no-request" } as const);
    const blamesCache = verdict.check === "failed" && run.quirks.has("counts-uncached-only");
    const broken = brokenExpectations(played);
    const madeUp = played.mayHaveMadeUp
      ? placesSent(played).filter((place) => place === null).length
      : 0;
    return {
      turn: index + 1,
      step: turn.isStep ?? false,
      group: turn.group ?? null,
      evidence: turn.evidence ?? null,
      session: turn.session ?? null,
      user: turn.user,
      reply: reply?.text ?? null,
      reasoning: reply?.reasoning ?? null,
      cut: !!reply?.cutBy,
      cutBy: reply?.cutBy ?? null,
      messagesSent: messages.length + (system === "" ? 0 : 1),
      messagesDropped: Math.max(
        0,
        played.messagesBefore + played.arrived.length - (messages.length - madeUp),
      ),
      promptTokens,
      predictedTokens,
      difference:
        promptTokens === null || predictedTokens === null ? null : promptTokens - predictedTokens,
      newTokens: newTokens(now, before, run.sizes),
      cachedTokens: reply?.cachedTokens ?? null,
      cacheWriteTokens: reply?.cacheWriteTokens ?? null,
      replyTokens: reply?.replyTokens ?? null,
      summaryTokens: total(summaries.map((call) => call.reply.promptTokens)),
      summaryReplyTokens: total(summaries.map((call) => call.reply.replyTokens)),
      durationMs: reply?.durationMs ?? null,
      check: verdict.check,
      cause: blamesCache ? "cached-left-out" : verdict.cause,
      ...judgeRecall(played, playedTurns),
      expectMet: broken && broken.length === 0,
      expectBroken: broken ?? [],
      error: played.error ?? null,
    };
  });

  const { length } = withoutAsks(run.scenario.turns);
  const [turns, asks] = [results.slice(0, length), results.slice(length)];
  const conversation = playedTurns.slice(0, length);
  const answered = conversation.filter(({ record }) => !record.error);
  const complete =
    playedTurns.length === run.scenario.turns.length &&
    !playedTurns.some(({ record }) => record.error);
  const countsAreWhole =
    turns.length === length && !turns.some(({ cause }) => cause === "cached-left-out");
  const textbook = textbookOf(play.mode, answered, [...resent], run.sizes);
  const totalOf = (key: "promptTokens" | "newTokens"): Tokens =>
    countsAreWhole ? total(turns.map((turn) => turn[key])) : null;
  const counted = results.filter(({ cause }) => cause !== "no-request");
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
    check: worstCheck(counted.map(({ check }) => check)),
    textbook,
    ...(tariff && (countsAreWhole ? billOf(run, conversation, tariff) : UNKNOWN_BILL)),
    turns,
    asks,
    askPromptTokens:
      results.length < run.scenario.turns.length
        ? null
        : total(asks.flatMap((ask) => [ask.promptTokens, ask.summaryTokens])),
    groups: groupsOf(results),
  };
}

/** The turns and then the asks, so that number N is at N − 1. */
export function turnsAndAsks({ turns, asks }: Result): TurnResult[] {
  return asks.length === 0 ? turns : [...turns, ...asks];
}

export function total(values: Tokens[]): Tokens {
  return values.reduce((sum, value) => (sum === null || value === null ? null : sum + value), 0);
}

/** The prompt tokens of these turns, with those of the summaries that they needed. */
export function costOfTurns(turns: TurnResult[]): Tokens {
  return total(turns.flatMap(({ promptTokens, summaryTokens }) => [promptTokens, summaryTokens]));
}

/** [55, 103, null, 199] → [55, 158, null, null] */
export function runningTotals(values: Tokens[]): Tokens[] {
  let sum: Tokens = 0;
  return values.map((value) => (sum = total([sum, value])));
}
