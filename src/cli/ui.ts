// The `ui` command: serves the page, and opens it in a browser.
import { once } from "node:events";
import { settingsOf } from "../core/defaults.ts";
import { ifReadable } from "../core/errors.ts";
import type { Run } from "../core/run/run.ts";
import type { Ui } from "../core/ui.ts";
import { loadScenario } from "../node/load-scenario.ts";
import { connectFor } from "../node/open.ts";
import { findRun } from "../node/runs/find.ts";
import { listRuns, openReference, openRun } from "../node/runs/folder.ts";
import { readRun } from "../node/runs/read.ts";
import { serveUi } from "../node/ui/server.ts";
import { Studio } from "../node/ui/studio.ts";
import type { CliContext } from "./context.ts";
import type { Flags, uiFlags } from "./flags.ts";
import { optionsOf } from "./run-options.ts";

export async function ui(flags: Flags<typeof uiFlags>, context: CliContext): Promise<void> {
  const options = optionsOf(flags, context);
  const { run, chosen } = whatToOpen(flags.name, options.results, context);

  const lasting = { ...context, ui: askingOnce(context.ui) };
  await using model = await connectFor({ options, settings: settingsOf(options) }, 1, lasting);
  const studio = new Studio({ ...lasting, options, model, opening: run, chosen });
  await using server = await serveUi(studio, flags.port);
  context.ui.endProgress();
  process.stdout.write(`history-lab is at ${server.url}\n`);
  context.ui.notice("It runs until you press Ctrl-C.");
  // With no browser to open, the address above is all that is needed.
  if (!flags["no-open"])
    await (await import("open")).default(server.url).then(
      (child) => child.on("error", () => {}),
      () => {},
    );
  if (!context.signal.aborted) await once(context.signal, "abort");
}

/** A key that is typed in at the start serves every run and chat. */
function askingOnce(ui: Ui): Ui {
  let secret: ReturnType<NonNullable<Ui["askSecret"]>> | undefined;
  return { ...ui, askSecret: ui.askSecret && ((question) => (secret ??= ui.askSecret!(question))) };
}

/**
 * The name may be a run's, or a scenario's, which opens on its newest run. With no name, the newest
 * run of all is opened.
 */
function whatToOpen(
  name: string | undefined,
  results: string,
  { ui }: CliContext,
): { run?: Run; chosen?: string } {
  if (name === undefined) {
    const [newest] = listRuns(results, ui.notice);
    return { run: newest ? readRun(newest.file) : openReference("reference/ravi-replay") };
  }
  const run = openRun(name, results);
  if (run) return { run };
  loadScenario(name);
  return { run: ifReadable(() => findRun(name, results, ui.notice)), chosen: name };
}
