// Listens for the requests of a user's own program, and then reports on them as on any run.
import { once } from "node:events";
import { rmSync } from "node:fs";
import { everyMode } from "../analysis/comparison.ts";
import { UsageError } from "../core/errors.ts";
import { rebuilt } from "../core/run/rebuild.ts";
import { asPlainChat } from "../core/scenario.ts";
import type { Scenario } from "../core/scenario.ts";
import { measureWatched } from "../engine/measure-watched.ts";
import { parseMode } from "../modes/names.ts";
import { listen } from "../node/listen.ts";
import { loadScenario } from "../node/load-scenario.ts";
import { checkFolder } from "../node/runs/journal.ts";
import { chooseBackend } from "../node/watch/choose-backend.ts";
import type { ChosenBackend } from "../node/watch/choose-backend.ts";
import { runProgram } from "../node/watch/drive.ts";
import { watchFile } from "../node/watch/file.ts";
import { watchApp } from "../node/watch/listener.ts";
import { Recording } from "../node/watch/recording.ts";
import type { CliContext } from "./context.ts";
import type { Flags, watchFlags } from "./flags.ts";
import { openOutput } from "./output.ts";
import { reportRuns } from "./report-runs.ts";
import { optionsOf } from "./run-options.ts";
import { WatchScreen } from "./watch-screen.ts";

type WatchFlags = Flags<typeof watchFlags>;

/**
 * This port follows Ollama's own. It is fixed, so that an address written into a program keeps
 * working.
 */
const USUAL_PORT = 11435;

const HOW_TO_CONNECT =
  "If the program has an address written into it, put this one there, or read OLLAMA_HOST or " +
  "OPENAI_BASE_URL. It must also take its first line of input as a question.";

export async function watch(flags: WatchFlags, context: CliContext): Promise<void> {
  const { ui } = context;
  // In other commands, `run` names a saved run, and --timeout limits a request to the model.
  const output = openOutput({ ...flags, run: undefined } as WatchFlags, context);
  const options = optionsOf({ ...flags, timeout: undefined }, context);
  const modes = (flags.mode ?? []).map((name) => parseMode(name).name);
  const scenario = flags.scenario
    ? asPlainChat(loadScenario(flags.scenario, { vars: flags.var, turns: flags.turns }), "watch")
    : undefined;
  checkFolder(options.results);

  await using backend = await chooseBackend(options, context);
  using file = watchFile(options.results, ui.notice);
  const recording = new Recording({ scenario, backend, recorderFor: file.recorderFor });
  const screen = new WatchScreen(recording, output.format === "table" && !flags.out);
  const problem = await watchUntilOver(flags, scenario, backend, recording, screen, context);

  const { recorder } = recording;
  if (recorder && recording.hasAnswers) {
    const counter = recording.counter();
    if (counter) await measureWatched(recorder, counter, modes, ui);
    recorder.add({ type: "end", status: problem ? "failed" : "complete" });
    const selections = everyMode(rebuilt(recorder.run), modes);
    const ending = {
      again: ["show", ...(flags.mode ? ["--mode", modes.join()] : [])],
      fallbackHint: backend.fallbackHint,
    };
    const report = await reportRuns(selections, ending, flags, output, context);
    if (file.isSaving()) ui.notice(`Saved in ${recorder.run.file}`);
    await output.print(report);
    if (report.comparison.modes[0]!.check === "failed" || !file.isSaving()) process.exitCode = 1;
  } else {
    // A run with no turns would otherwise be the newest one, which `show` picks.
    if (recorder && file.isSaving()) rmSync(recorder.run.file, { force: true });
    if (!problem) ui.notice("No request was answered, so nothing is saved.");
    process.exitCode = 1;
  }
  if (problem) {
    ui.notice(problem);
    process.exitCode = 1;
  }
}

/** It is over when the program ends, or at Ctrl-C. Gives what went wrong with the program. */
async function watchUntilOver(
  { port, run: command, timeout }: WatchFlags,
  scenario: Scenario | undefined,
  backend: ChosenBackend,
  recording: Recording,
  screen: WatchScreen,
  context: CliContext,
): Promise<string | undefined> {
  const app = watchApp(backend, recording);
  const server = await (port === undefined
    ? listen(app, USUAL_PORT).catch(() => listen(app, 0))
    : listen(app, port));
  const over = new AbortController();
  context.onInterrupt = () => over.abort();
  try {
    const { url } = server;
    if (backend.server.url?.replace("localhost", "127.0.0.1").replace(/\/v1$/, "") === url) {
      throw new UsageError(`${url} is watch's own address. Name the real server with --host.`);
    }
    context.ui.endProgress();
    screen.greet(url, backend.server, command === undefined);
    if (command === undefined) return void (await once(over.signal, "abort"));
    const onOutput = scenario ? undefined : screen.passOn;
    const order = { command, url, backend, recording, scenario, timeout, onOutput };
    const trouble = await runProgram({ ...order, signal: over.signal });
    const advice = recording.ended > 0 ? "" : ` No request came to ${url}. ${HOW_TO_CONNECT}`;
    return trouble && `${trouble.problem}${advice}\n${trouble.printed}`;
  } finally {
    context.onInterrupt = undefined;
    await server[Symbol.asyncDispose]();
    await recording.whenIdle();
    screen.endRows();
    context.ui.endProgress();
  }
}
