// Plays a scenario with no model, to get the figures that the lab's questions ask for.
import { analysePlay } from "../../analysis/result.ts";
import type { Result } from "../../analysis/result.ts";
import { DEFAULTS, settingsOf } from "../../core/defaults.ts";
import { withSystem } from "../../core/message.ts";
import type { Exchange, Message } from "../../core/message.ts";
import { inMemory, newRun } from "../../core/run/run.ts";
import type { Run } from "../../core/run/run.ts";
import { storedAt, transcript } from "../../core/run/transcript.ts";
import type { Scenario } from "../../core/scenario.ts";
import { runExperiment } from "../../engine/experiment.ts";
import { buildMode } from "../../modes/build.ts";
import type { Mode, NamedMode } from "../../modes/mode.ts";
import { parseMode } from "../../modes/names.ts";
import { scriptedModel } from "../../providers/scripted.ts";

export interface ScriptedPlay extends Result {
  run: Run;
  /** What each turn sent. */
  requests: Message[][];
  /** For each turn, the earlier messages of its session, followed by its new one. */
  stored: Message[][];
  /** The same earlier messages, as exchanges. */
  exchanges: Exchange[][];
}

/**
 * What `--provider scripted` gives for one mode, with nothing saved.
 * Every figure in the handout and the key comes from here.
 */
export async function playScripted(scenario: Scenario, how: string | Mode): Promise<ScriptedPlay> {
  const mode = typeof how === "string" ? how : { name: "own()", make: () => how };
  const run = await runScripted(scenario, [mode]);
  const play = run.plays[0]!;
  const answered = transcript(run, play).filter(({ record }) => !record.error);
  const requests = answered.map(({ system, sent }) => withSystem(system, sent()));
  const exchanges = answered.map((turn) => turn.session.exchanges.slice(0, turn.exchangesBefore));
  return { ...analysePlay(run, play), run, requests, stored: answered.map(storedAt), exchanges };
}

/** A string is the name of a built-in mode. */
export async function runScripted(
  scenario: Scenario,
  wanted: (string | NamedMode)[],
): Promise<Run> {
  const modes = wanted.map((mode) =>
    typeof mode === "string" ? buildMode(parseMode(mode)) : mode,
  );
  const model = scriptedModel(DEFAULTS.numCtx);
  const names = modes.map(({ name }) => name);
  const setup = { modes: names, server: model.server, settings: settingsOf({}) };
  // With no other modes listed, none is predicted.
  const run = newRun({ kind: "experiment", ...setup }, { ...scenario, modes: [] });
  await runExperiment({ recorder: inMemory(run), model, modes });
  return run;
}

export function messagesSent({ turns }: Result): number[] {
  return turns.map((turn) => turn.messagesSent);
}

/** The scripted provider counts every prompt that fits, and a lab is built only if all do. */
export function promptTokens({ turns }: Result): number[] {
  return turns.map((turn) => turn.promptTokens ?? NaN);
}

/** The modes that sent every fact that a turn asks for. Turns are counted from 1. */
export function modesSendingFacts(plays: Result[], turn: number): string[] {
  return plays.filter(({ turns }) => turns[turn - 1]?.factsSent).map(({ mode }) => mode);
}

/** How many messages a mode sends on a late turn. Any words will do, since only messages are counted. */
export async function messagesSentOnTurn(
  turn: number,
  system: string,
  mode: string | Mode,
): Promise<number> {
  const turns = Array.from({ length: turn }, () => ({ user: "Hello.", reply: "Hello." }));
  const smallTalk = { name: "small-talk", title: "", system, facts: "", modes: [], turns };
  return messagesSent(await playScripted(smallTalk, mode)).at(-1)!;
}
