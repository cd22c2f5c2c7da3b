// Does what the page of `ui` asks for: it lists, opens, plays and chats. The page can name only
// what is listed here, and never a path, an address or a file of code.
import { join } from "node:path";
import pLimit from "p-limit";
import { ModelError, UsageError } from "../../core/errors.ts";
import { withoutRawFields } from "../../core/run/snapshot.ts";
import type { Listing, Run } from "../../core/run/run.ts";
import type { Context } from "../../core/ui.ts";
import { parseMode } from "../../modes/names.ts";
import type { Connection } from "../../providers/connection.ts";
import { carry } from "../../report/html/data.ts";
import type { CarriedRun, PageData } from "../../report/html/data.ts";
import { appPage } from "../../report/html/page.ts";
import type { ChatOrder, Happening, Home, PlayOrder } from "../../report/html/served.ts";
import { listScenarios } from "../load-scenario.ts";
import { openChat, thatFailed } from "../open-chat.ts";
import type { ObservedContext } from "../open.ts";
import { tariffOf } from "../options.ts";
import type { CheckedOptions } from "../options.ts";
import { planRun } from "../plan.ts";
import { playRun } from "../play-run.ts";
import { programText } from "../programs.ts";
import { listRuns, openReference, referenceNames, runId } from "../runs/folder.ts";
import { readRun } from "../runs/read.ts";
import { recordedFor } from "../runs/recorded.ts";
import { isFile } from "../text-file.ts";

export type Tell = (happening: Happening) => void;
export type Job<Order> = (order: Order, context: ObservedContext) => Promise<void>;

interface StudioSetup extends Context {
  options: CheckedOptions;
  model: Connection;
  /** What the page opens on, and the scenario that `ui` was started with. */
  opening?: Run;
  chosen?: string;
}

export class Studio {
  readonly #setup: StudioSetup;
  /** Orders wait for each other, so that two pages never write to one file. */
  readonly #queue = pLimit(1);

  constructor(setup: StudioSetup) {
    this.#setup = setup;
  }

  page(): Promise<string> {
    // The run is read again, since a chat may have grown since `ui` started.
    const file = this.#setup.opening?.file;
    const run = file === undefined ? undefined : (openReference(file) ?? readRun(file));
    const data = { ...this.#dataOf(run), isServed: true };
    return appPage(
      "history-lab",
      "<main><h1>history-lab needs scripts to play and chat.</h1></main>",
      data,
      programText,
      true,
    );
  }

  home(): Home {
    const { model, options, chosen } = this.#setup;
    const saved = listRuns(options.results).map((listing) => ({
      name: runId(listing),
      about: aboutRun(listing),
    }));
    const cost = model.mayBill ? "Each request may cost money." : undefined;
    return {
      model: model.server.writesReplies ? model.server.model : null,
      note: model.fallbackHint
        ? `For a real model, ${model.fallbackHint}, and start ui again.`
        : cost,
      scenarios: listScenarios(chosen).map(([name, { title, modes }]) => ({
        name,
        title,
        modes,
      })),
      runs: [...saved, ...referenceNames().map((name) => ({ name, about: name }))],
      chosen,
    };
  }

  open(name: string): PageData {
    return this.#dataOf(openReference(name) ?? readRun(this.#fileOf(name)));
  }

  readonly play: Job<PlayOrder> = async ({ scenario, modes }, context) => {
    if (!listScenarios(this.#setup.chosen).some(([name]) => name === scenario))
      throw new UsageError(`There is no scenario "${scenario}".`);
    const options = { ...this.#options(), modes: modes.length ? modes.map(builtIn) : undefined };
    await playRun(await planRun("experiment", scenario, options), context);
  };

  /** Each message carries the saved chat on, so nothing is lost however the page or the server ends. */
  readonly chat: Job<ChatOrder> = async ({ chat: name, mode, text }, context) => {
    const resume = name && this.#fileOf(name);
    const options = { ...this.#options(), modes: [builtIn(mode)], resume };
    const plan = await planRun("chat", name ? undefined : this.#setup.chosen, options);
    await using open = await openChat(plan, context);
    const { error } = await open.chat.player.takeTurn({ user: text }, context.observer?.wrote);
    if (error) throw new ModelError("refused", thatFailed(error));
    await open.chat.checkFormula(context.ui);
  };

  whenIdle(): Promise<void> {
    return this.#queue(() => {});
  }

  /** Does the job once the earlier orders are done, and tells the page all that happens in it. */
  enqueue<Order>(job: Job<Order>, order: Order, tell: Tell, gone: AbortSignal): Promise<void> {
    const context: ObservedContext = {
      signal: AbortSignal.any([gone, this.#setup.signal]),
      ui: {
        notice: (text) => tell({ type: "notice", text }),
        progress: (text) => tell({ type: "progress", text }),
        askSecret: this.#setup.ui.askSecret,
      },
      observer: {
        opened: (run) => tell({ type: "opened", run: carry(run), recorded: recordedOf(run) }),
        added: (entry) => tell({ type: "added", entry: withoutRawFields(entry) }),
        wrote: (text) => tell({ type: "wrote", text }),
      },
    };
    return this.#queue(() => {
      context.signal.throwIfAborted();
      return job(order, context);
    });
  }

  /**
   * Each order connects afresh to the model that `ui` found, so that Stop can cut its requests off.
   * Naming that model also makes a chat of any other refuse to go on.
   */
  #options(): CheckedOptions {
    const { options, model: found } = this.#setup;
    const { provider, model, url } = found.server;
    return { ...options, provider, model, host: found.stop ? url! : options.host, concurrency: 1 };
  }

  #fileOf(name: string): string {
    const { opening, options } = this.#setup;
    if (opening && runId(opening) === name) return opening.file;
    const file = join(options.results, `${name}.jsonl`);
    // A name that holds a path is not the id of the file that it leads to.
    if (runId({ file }) === name && isFile(file)) return file;
    throw new UsageError(`There is no saved run "${name}".`);
  }

  #dataOf(run: Run | undefined): PageData {
    return {
      runs: run ? [carry(run)] : [],
      recorded: recordedOf(run),
      tariff: tariffOf(this.#setup.options),
    };
  }
}

/** "ravi · all last4 · 2026-03-01 09:30 UTC" */
function aboutRun({ kind, name, modes, startedAt }: Listing): string {
  const what = kind === "chat" ? "A chat" : `${name} · ${modes.join(" ")}`;
  return `${what} · ${startedAt.slice(0, 16).replace("T", " ")} UTC`;
}

/** Throws unless the mode is built in, so that the page cannot have a file of code run. */
function builtIn(name: string): string {
  return parseMode(name).name;
}

function recordedOf(run: Run | undefined): CarriedRun | undefined {
  const [recorded] = recordedFor(run);
  return recorded && carry(recorded.run);
}
