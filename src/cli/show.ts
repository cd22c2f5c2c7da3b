// `show`: prints a saved run, or looks inside one of its turns.
import { everyMode } from "../analysis/comparison.ts";
import { settingsOf, WATCHED } from "../core/defaults.ts";
import { UsageError } from "../core/errors.ts";
import type { Play, Run } from "../core/run/run.ts";
import { count, listed } from "../core/words.ts";
import { savedName } from "../modes/names.ts";
import { bundledScenarioNames } from "../node/load-scenario.ts";
import { findRun } from "../node/runs/find.ts";
import { findSet } from "../node/sets/find.ts";
import { SERVICES } from "../providers/services.ts";
import { freezeScenario } from "../report/freeze.ts";
import { historyReport, turnReport } from "../report/inspect.ts";
import { rawReport } from "../report/raw.ts";
import type { CliContext } from "./context.ts";
import type { Flags, showFlags } from "./flags.ts";
import { openOutput } from "./output.ts";
import { reportRuns } from "./report-runs.ts";

type ShowFlags = Flags<typeof showFlags>;

export async function show(flags: ShowFlags, context: CliContext): Promise<void> {
  const { format, out } = flags;
  const freezes = format === "scenario" || (!format && /\.ya?ml$/i.test(out ?? ""));
  const output = openOutput(
    { ...flags, format: format === "scenario" ? undefined : format },
    context,
  );
  const results = flags.results ?? context.resultsFolder;
  const set = findSet(flags.run, results);
  if (set) {
    const { showSet } = await import("./show-set.ts");
    return showSet(set.file, { ...flags, freezes }, output, context);
  }
  const run = findRun(flags.run, results, context.ui.notice);
  // Beside a watched program, the modes that are named are predicted.
  const predicted = run.kind === "watch" ? (flags.mode ?? []).map(savedName) : undefined;
  const modes = predicted ? undefined : flags.mode?.map((name) => modeIn(run, name));

  if (
    predicted?.some((mode) => mode !== WATCHED) &&
    (freezes || flags.history || flags.raw || flags.turn)
  ) {
    throw new UsageError("This view shows what the program itself sent. Leave out --mode.");
  }
  if (freezes) return output.write(freezeScenario(run, onePlay(run, modes, flags)));
  if (flags.history) return output.print(historyReport(run, onePlay(run, modes, flags)));
  if (flags.raw || flags.turn) {
    const play = onePlay(run, modes, flags);
    const turn = flags.turn ?? play.turns.length;
    if (turn > play.turns.length) {
      throw new UsageError(
        `--turn ${turn}: ${play.mode} has only ${count(play.turns.length, "turn")}.`,
      );
    }
    return output.print((flags.raw ? rawReport : turnReport)(run, play, turn));
  }
  if (flags.repeat)
    throw new UsageError(
      "--repeat goes with --turn, --raw or --history. For every repeat, use --format csv.",
    );
  const selections = modes?.map((mode) => ({ run, mode })) ?? everyMode(run, predicted);
  const again = [
    "show",
    ...(flags.run ? [flags.run] : []),
    ...(flags.mode ? ["--mode", flags.mode.map(savedName).join()] : []),
  ];
  const ending = { again, name: flags.run, toMeasure: predicted ? undefined : playAgain(run) };
  return output.print(await reportRuns(selections, ending, flags, output, context));
}

/** The words of a command that plays this run again. The path of a user's scenario is not saved. */
function playAgain({ name, scenario, server, settings, overrides = {} }: Run): string[] {
  const { provider, model, writesReplies, tokenizer = "llama3" } = server;
  // An Ollama is found again by itself, and may have been started on a port of its own.
  const url = SERVICES.has(provider) ? server.url : null;
  const usual = settingsOf({}, scenario.maxReply);
  const { vars = {}, ...changes } = overrides;
  return [
    bundledScenarioNames().includes(name) ? name : "SCENARIO-FILE",
    ...["--provider", provider],
    ...(url ? ["--host", url] : []),
    ...(writesReplies ? ["--model", model] : []),
    ...(tokenizer === "llama3" ? [] : ["--tokenizer", tokenizer]),
    ...(settings.numCtx === usual.numCtx ? [] : ["--num-ctx", `${settings.numCtx}`]),
    ...(settings.maxReply === usual.maxReply ? [] : ["--max-reply", `${settings.maxReply}`]),
    ...(settings.replay ? ["--replay"] : []),
    ...Object.entries(changes).flatMap(([flag, value]) => [`--${flag}`, `${value}`]),
    ...Object.entries(vars).flatMap((pair) => ["--var", pair.join("=")]),
  ];
}

function modeIn(run: Run, typed: string): string {
  const name = savedName(typed);
  if (run.modes.includes(name)) return name;
  throw new UsageError(`${run.file} has no mode ${name}. It has ${listed(run.modes)}.`);
}

/** Without --mode: `all` if the run has it, or else its first mode. */
function onePlay(run: Run, modes: string[] | undefined, { repeat = 1 }: ShowFlags): Play {
  if (modes && modes.length > 1)
    throw new UsageError("This view shows one mode. Give --mode once.");
  const mode = modes?.[0] ?? (run.modes.includes("all") ? "all" : run.modes[0]);
  const play = run.plays.find((other) => other.mode === mode && other.repeat === repeat);
  if (!play?.turns.length)
    throw new UsageError(`${run.file} has no turns for repeat ${repeat} of ${mode}.`);
  return play;
}
