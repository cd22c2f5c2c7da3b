// Puts modes side by side, from one saved run or several.
import { hashOf } from "../core/hash.ts";
import { modesUsed } from "../core/run/run.ts";
import type { Play, Run } from "../core/run/run.ts";
import { needsFacts, scenarioTurn } from "../core/scenario.ts";
import type { Tariff } from "./tariff.ts";
import { worstCheck } from "./exact.ts";
import type { Check } from "./exact.ts";
import type { Diagnosis } from "./program/diagnosis.ts";
import { analysePlay, total, turnsAndAsks } from "./result.ts";
import type { Result } from "./result.ts";

/** One mode of one saved run. */
export interface Selection {
  run: Run;
  mode: string;
}

/** One row of a comparison: a mode, over all of its repeats. */
export interface ComparedMode extends Selection {
  /** "A", "B"… when the runs differ in more than their modes; otherwise "". */
  setup: string;
  label: string;
  /** The first repeat, which is the one that is shown turn by turn. */
  play: Play;
  result: Result;
  repeats: Result[];
  /** Means over the repeats. */
  promptTokens: number | null;
  summaryTokens: number | null;
  newTokens: number | null;
  /** Prompts and summaries together. */
  costTokens: number | null;
  /** That cost as a share of what `all` cost in the same setup. */
  shareOfAll: number | null;
  /** The turns and asks of every repeat that have `recall` or `evidence`. */
  recallTurns: number;
  /** Those that have `recall`, so that a reply can be judged. */
  replyChecks: number;
  /** False if a failure or an interruption left one of those turns without an answer. */
  answeredThemAll: boolean;
  factsSent: number;
  remembered: number;
  unclear: number;
  /** Turns that ask for something which nobody had said, so that they test no mode. */
  neverSaid: number;
  check: Check;
  /** Each turn's figures, as means over the repeats that reached it. */
  byTurn: { messagesSent: number; promptTokens: number | null; costTokens: number | null }[];
  dropsSomething: boolean;
  /** Set when it was not played on a server, but predicted from another mode's replies. */
  isPredicted?: boolean;
  /** For a live mode, the same mode predicted on the replies that `all` got. */
  onAllsReplies?: ComparedMode;
  /** Set for a watched program. */
  diagnosis?: Diagnosis;
}

/** All that a report on runs is made from. */
export interface Comparison {
  modes: ComparedMode[];
  /** The scenario's other modes, when only `all` was played, or those beside a watched program. */
  predicted: ComparedMode[];
  /** For each mode that was to be predicted but cannot be, the reason. */
  unpredicted: string[];
  /** Modes that the run did not get to. */
  unplayed: Selection[];
  tariff?: Tariff;
}

/** Beside a watched program, any other modes can be selected, and are then predicted. */
export function everyMode(run: Run, predicted: string[] = []): Selection[] {
  return [...new Set([...run.modes, ...predicted])].map((mode) => ({ run, mode }));
}

const comparableTurn = scenarioTurn.omit({ system: true, isAside: true });

/** Everything but the mode that could make two runs differ, as it is shown to the user. */
export function describeSetup({ server, scenario, settings }: Run): Record<string, string> {
  const turns = scenario.turns.map((turn) => comparableTurn.parse(turn));
  return {
    scenario: scenario.name,
    turns: String(turns.length),
    "turns and checks": hashOf([turns, scenario.tools, scenario.greeting]).slice(0, 6),
    provider: server.provider,
    model: server.model,
    "model digest": server.digest?.slice(0, 12) ?? "unknown",
    system: scenario.system || "(none)",
    facts: scenario.facts || "(none)",
    replay: settings.replay ? "yes" : "no",
    temperature: String(settings.temperature ?? "the service's own"),
    "num-ctx": String(settings.numCtx),
    "max-reply": String(settings.maxReply),
  };
}

export function compare(selections: Selection[], tariff?: Tariff): ComparedMode[] {
  const runs = new Set(selections.map(({ run }) => run));
  const played = selections.flatMap(({ run, mode }) => {
    const plays = run.plays.filter((play) => play.mode === mode && play.turns.length > 0);
    const key = runs.size > 1 ? JSON.stringify(describeSetup(run)) : "";
    return plays.length ? [{ run, mode, plays, key }] : [];
  });
  // The same mode in the same setup twice still needs two names, so it starts another letter.
  const copies = new Map<string, number>();
  const keys = played.map(({ key, mode }) => {
    copies.set(key + mode, (copies.get(key + mode) ?? 0) + 1);
    return key + copies.get(key + mode);
  });
  const setups = [...new Set(keys)];

  const rows = played.map(({ run, mode, plays }, index): ComparedMode => {
    const setup = setups.length > 1 ? letter(setups.indexOf(keys[index]!)) : "";
    const repeats = plays.map((play) => analysePlay(run, play, tariff));
    const mean = (key: "totalPromptTokens" | "summaryTokens" | "newTokens"): number | null =>
      meanOf(repeats.map((result) => result[key]));
    const checked = repeats.flatMap(turnsAndAsks).filter(({ factsSent }) => factsSent !== null);
    const { turns } = run.scenario;
    const recallTurns = turns.filter(needsFacts).length * repeats.length;
    return {
      run,
      mode,
      setup,
      label: `${setup} ${modesUsed(plays[0]!).join(", ")}`.trim(),
      play: plays[0]!,
      result: repeats[0]!,
      repeats,
      promptTokens: mean("totalPromptTokens"),
      summaryTokens: mean("summaryTokens"),
      newTokens: mean("newTokens"),
      costTokens: total([mean("totalPromptTokens"), mean("summaryTokens")]),
      shareOfAll: null,
      recallTurns,
      replyChecks: turns.filter(({ recall }) => recall).length * repeats.length,
      answeredThemAll: checked.filter(({ recall }) => recall !== "no-reply").length === recallTurns,
      factsSent: checked.filter(({ factsSent, error }) => factsSent && !error).length,
      remembered: checked.filter(({ recall }) => recall === "remembered").length,
      unclear: checked.filter(({ recall }) => recall === "unclear").length,
      neverSaid: checked.filter(({ neverSaid }) => neverSaid.length > 0).length,
      check: worstCheck(repeats.map(({ check }) => check)),
      byTurn: repeats[0]!.turns.map((_, at) => meanTurn(repeats, at)),
      dropsSomething: turnsAndAsks(repeats[0]!).some(({ messagesDropped }) => messagesDropped > 0),
    };
  });
  // Bills that include the replies cannot be ranked against bills that do not.
  const bills = rows.flatMap(({ result }) => result.cost ?? []);
  const known = bills.filter(({ noCache }) => noCache !== null);
  if (tariff && new Set(known.map(({ includesReplies }) => includesReplies)).size > 1) {
    return compare(selections, { ...tariff, promptsOnly: true });
  }
  for (const row of rows) {
    const all = rows.find(({ label }) => label === `${row.setup} all`.trim());
    if (!all?.costTokens || row.costTokens === null) continue;
    if (all.check !== "failed" && row.check !== "failed")
      row.shareOfAll = row.costTokens / all.costTokens;
  }
  return rows;
}

export function runsIn({ modes, unplayed }: Comparison): Run[] {
  return [...new Set([...modes, ...unplayed].map(({ run }) => run))];
}

/** The result that got furthest. */
export function longest(modes: ComparedMode[]): Result {
  return modes
    .map(({ result }) => result)
    .reduce((a, b) => (turnsAndAsks(b).length > turnsAndAsks(a).length ? b : a));
}

function meanTurn(repeats: Result[], at: number): ComparedMode["byTurn"][number] {
  const turns = repeats.flatMap((result) => result.turns[at] ?? []);
  const mean = (key: "messagesSent" | "promptTokens" | "summaryTokens"): number | null =>
    meanOf(turns.map((turn) => turn[key]));
  const costTokens = total([mean("promptTokens"), mean("summaryTokens")]);
  return { messagesSent: mean("messagesSent")!, promptTokens: mean("promptTokens"), costTokens };
}

function meanOf(values: (number | null)[]): number | null {
  const sum = total(values);
  return sum === null ? null : Math.round(sum / values.length);
}

function letter(index: number): string {
  return String.fromCharCode(65 + (index % 26)) + (index < 26 ? "" : Math.floor(index / 26));
}
