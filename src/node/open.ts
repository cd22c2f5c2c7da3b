// Opens the two things that a planned run or chat needs: its model, and its file.
import { ModelError, UsageError } from "../core/errors.ts";
import type { Server } from "../core/model.ts";
import type { Entry } from "../core/run/format.ts";
import { newRun } from "../core/run/run.ts";
import type { Run } from "../core/run/run.ts";
import type { Context, Ui } from "../core/ui.ts";
import { listed } from "../core/words.ts";
import { needs } from "../modes/names.ts";
import { connect } from "../providers/connect.ts";
import type { Connection } from "../providers/connection.ts";
import { chooseCounter } from "./choose-counter.ts";
import type { ToCount } from "./choose-counter.ts";
import { loadCounter } from "./load-counter.ts";
import { connectOptionsOf } from "./options.ts";
import type { Plan } from "./plan.ts";
import { checkSameModel } from "./resume.ts";
import { Journal } from "./runs/journal.ts";

/** A program that outlives one run, as `ui` does, is told of each thing as it happens. */
export interface ObservedContext extends Context {
  observer?: { opened(run: Run): void; added(entry: Entry): void; wrote(text: string): void };
}

/** The part of a run's plan, or of a set's, that chooses the model. */
interface Wanted extends Pick<Plan, "options" | "settings">, ToCount {
  saved?: { server: Server };
}

/** Disposing of the connection stops a server that was started for it. */
export async function connectFor(
  { options, settings, saved, scenario, source }: Wanted,
  slots: number,
  context: Context,
): Promise<Connection & AsyncDisposable> {
  // A log may come from a model with a window of any size, so there is no limit to assume.
  const isLog = !!source || scenario?.uncounted !== undefined;
  const countsAnyLength = isLog && (saved ? !saved.server.takesNumCtx : !options.numCtx);
  try {
    const given = connectOptionsOf(options, settings, slots, context);
    const model = await connect({
      ...given,
      countsAnyLength,
      loadCounter: async () => loadCounter(await chooseCounter(options, { scenario, source })),
    });
    return { ...model, [Symbol.asyncDispose]: async () => model.stop?.() };
  } catch (error) {
    // A saved run never chooses where requests go, but it can say where they went.
    if (!(error instanceof ModelError) || options.host || !saved?.server.url) throw error;
    throw new ModelError(error.failure, `${error.message}. It was started on ${saved.server.url}`);
  }
}

export function openJournal(
  plan: Plan,
  server: Server,
  { ui, observer }: ObservedContext,
): Journal {
  const { saved } = plan;
  if (saved) checkSameModel(saved, server);
  const journal = saved
    ? Journal.resume(saved, ui.notice)
    : Journal.start(plan.options.results, blankRun(plan, server, ui), ui.notice);
  observer?.opened(journal.run);
  journal.onAdd = observer?.added;
  return journal;
}

function blankRun(plan: Plan, server: Server, ui: Ui): Run {
  const { kind, scenario, settings, overrides } = plan;
  const modes = playableModes(plan, server, ui);
  return newRun({ kind, modes, server, settings, overrides }, scenario);
}

/** A mode that the user asked for is an error; one that the scenario merely lists is left out. */
export function playableModes(
  { modes, options }: Pick<Plan, "modes" | "options">,
  { writesReplies }: Server,
  ui: Ui,
): string[] {
  const names = modes.map(({ name }) => name);
  const needModel = writesReplies ? [] : names.filter((name) => needs(name, "model"));
  if (needModel.length === 0) return names;
  const problem = `${listed(needModel)} needs a real model: scripted cannot write a summary.`;
  if (options.modes || needModel.length === names.length) {
    throw new UsageError(`${problem} Use Ollama, or see a real run with: show reference/long`);
  }
  ui.notice(`${problem} It is left out.`);
  return names.filter((name) => !needModel.includes(name));
}
