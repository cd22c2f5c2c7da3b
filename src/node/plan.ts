// Everything that can be known to be wrong with a run before its first request.
import { mayResendReplies } from "../analysis/window-formula.ts";
import { UsageError } from "../core/errors.ts";
import type { Mode, NamedMode } from "../modes/mode.ts";
import { isOwnMode, modeNames, needs } from "../modes/names.ts";
import { ownMode } from "../modes/own.ts";
import type { Ui } from "../providers/connection.ts";
import { unscriptedTurns } from "../core/scenario.ts";
import type { Scenario } from "../core/scenario.ts";
import { answeredTurns } from "../core/run/run.ts";
import type { Run } from "../core/run/run.ts";
import { count, listed, turnsNamed } from "../core/words.ts";
import { loadMode } from "./load-mode.ts";
import type { RunOptions } from "./options.ts";
import { FIXED_PROBES } from "../engine/sizer.ts";
import { modesToPredict } from "../engine/what-if.ts";

export function checkTogether({ provider, model, host }: RunOptions): void {
  if (provider !== "scripted" || !(model || host)) return;
  throw new UsageError(
    "scripted uses no model and no server. Leave out --model and --host, or choose another provider.",
  );
}

export async function loadModes(
  names: (string | Mode)[],
  scenario: Scenario,
  replay: boolean,
): Promise<NamedMode[]> {
  const loaded = await Promise.all(
    names.map((given, at) =>
      typeof given === "string" ? loadMode(given) : ownMode(modeNames(names)[at]!, given),
    ),
  );
  const modes = [...new Map(loaded.map((mode) => [mode.name, mode])).values()];

  const pinsNothing = modes.find(({ name }) => needs(name, "facts") && scenario.facts === "");
  if (pinsNothing) {
    throw new UsageError(
      `${pinsNothing.name} has no facts to pin. Give ${scenario.name} a "facts:" line, or use --facts.`,
    );
  }
  const unscripted = unscriptedTurns(scenario);
  if (replay && unscripted.length > 0 && modes.some(({ name }) => mayResendReplies(name))) {
    throw new UsageError(
      `--replay needs a "reply:" line on ${turnsNamed(unscripted)} of ${scenario.name}. Write them, ` +
        "or run it live and freeze its replies with show --format scenario.",
    );
  }
  return modes;
}

/** A mode that the user asked for is an error; one that the scenario merely lists is left out. */
export function withoutSummaries(modes: NamedMode[], wereNamed: boolean, ui: Ui): NamedMode[] {
  const needy = modes.filter(({ name }) => needs(name, "model"));
  if (needy.length === 0) return modes;
  const problem = `${listed(needy.map(({ name }) => name))} needs a real model: scripted cannot write a summary.`;
  if (wereNamed || needy.length === modes.length) {
    throw new UsageError(`${problem} Use Ollama, or see a real run with: show reference/long`);
  }
  ui.notice(`${problem} It is left out.`);
  return modes.filter((mode) => !needy.includes(mode));
}

/** For a service that may bill by the request. */
export function describeMostRequests(run: Run): string {
  const { plays, modes, scenario, settings } = run;
  const T = scenario.turns.length;
  const turns = plays.reduce((sum, play) => sum + T - answeredTurns(play), 0);
  const summaries = plays.filter(({ mode }) => needs(mode, "model")).length * (T - 1);
  const transcripts = settings.replay
    ? 1
    : plays.filter(({ mode }) => mayResendReplies(mode)).length;
  // A probe for each user message, each reply, the system text with and without facts, and each
  // summary. A predicted mode may need each of its prompts counted whole.
  const probes = FIXED_PROBES + T * (1 + transcripts + modesToPredict(run).length) + 2 + summaries;
  const parts = [
    count(turns, "turn"),
    ...(summaries ? [count(summaries, "summary call")] : []),
    count(probes, "one-token size probe"),
  ];
  return (
    `This run takes at most ${count(turns + summaries + probes, "request")}: ${listed(parts)}. ` +
    `Retries, ${modes.some(isOwnMode) ? "whatever your own mode adds, " : ""}and a few requests to fit the model, come on top.`
  );
}
