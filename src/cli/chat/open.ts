import { rmSync } from "node:fs";
import { ModelError, UsageError } from "../../core/errors.ts";
import type { Mode, NamedMode } from "../../modes/mode.ts";
import { isModeFile } from "../../modes/names.ts";
import { connect } from "../../providers/connect.ts";
import type { Ui } from "../../providers/connection.ts";

import { connectOptionsOf, DEFAULTS, settingsOf } from "../../node/options.ts";
import type { RunOptions } from "../../node/options.ts";
import { loadModes } from "../../node/plan.ts";
import { checkSameModel, checkUnchanged } from "../../node/resume.ts";
import type { Context } from "../../node/start.ts";
import { loadScenario } from "../../node/load-scenario.ts";
import { parseScenario } from "../../inputs/parse.ts";
import type { Scenario } from "../../core/scenario.ts";
import type { Server, Settings } from "../../core/run/format.ts";
import { checkFolder, Journal } from "../../node/runs/journal.ts";
import { openProbeCache } from "../../node/runs/probe-cache.ts";
import { newRun } from "../../core/run/run.ts";
import type { Run } from "../../core/run/run.ts";
import { ChatSession } from "./session.ts";

/** Everything about a chat that can be checked before a server is found. */
export interface ChatPlan {
  options: RunOptions;
  settings: Settings;
  mode: NamedMode;
  isNew: boolean;
  openJournal(server: Server, ui: Ui): Journal;
}

const BLANK_SCENARIO = "{ title: A chat, turns: [Hello] }";
const NEEDS_MODEL = "A chat needs a real model, and scripted cannot write replies";

export async function planNewChat(
  nameOrPath: string | undefined,
  options: RunOptions,
): Promise<ChatPlan> {
  const { system, facts, vars, results = DEFAULTS.results } = options;
  const overrides = { system, facts, vars };
  const source = nameOrPath
    ? loadScenario(nameOrPath, overrides)
    : parseScenario(BLANK_SCENARIO, "chat.yaml", overrides);
  const scenario = { ...source, about: undefined, turns: [] };
  const settings = settingsOf(options, scenario.maxReply);
  const mode = await loadChatMode(options.modes?.[0] ?? "all", scenario);
  checkFolder(results);

  const header = { kind: "chat" as const, modes: [mode.name], settings, overrides };
  return {
    options,
    settings,
    mode,
    isNew: true,
    openJournal: (server, ui) =>
      Journal.start(results, newRun({ ...header, server }, scenario), ui.notice),
  };
}

export async function planResumedChat(run: Run, options: RunOptions): Promise<ChatPlan> {
  const [play] = run.plays;
  if (!play) throw new UsageError(`${run.file} is damaged: it names no mode. Start a new chat.`);
  checkUnchanged(run, undefined, options);

  const [named] = options.modes ?? [];
  const saved = play.turns.at(-1)?.typed?.mode ?? play.mode;
  // A saved chat may have come from anyone, so it never chooses which code is loaded.
  if (!named && isModeFile(saved)) {
    throw new UsageError(
      `${run.file} ran code from ${saved}. Name that file, or another mode, with --mode.`,
    );
  }
  return {
    options: { ...options, provider: run.server.provider, model: run.server.model },
    settings: run.settings,
    mode: await loadChatMode(named ?? saved, run.scenario),
    isNew: false,
    openJournal(server, ui) {
      checkSameModel(run, server);
      return Journal.resume(run, ui.notice);
    },
  };
}

export async function loadChatMode(name: string | Mode, scenario: Scenario): Promise<NamedMode> {
  return (await loadModes([name], scenario, false))[0]!;
}

/** However `use` ends, the file is closed, and a server that was started for it is stopped. */
export async function withChat(
  { options, settings, mode, isNew, openJournal }: ChatPlan,
  { ui, signal }: Context,
  use: (session: ChatSession) => Promise<void>,
): Promise<void> {
  if (options.provider === "scripted") {
    throw new UsageError(`${NEEDS_MODEL}. Choose another provider.`);
  }
  const model = await connect(connectOptionsOf(options, settings, 1, signal), ui);
  if (model.server.provider === "scripted") {
    throw new ModelError("unavailable", `${NEEDS_MODEL}. To get one, ${model.fallbackHint}`);
  }
  let journal: Journal | undefined;
  try {
    journal = openJournal(model.server, ui);
    const cache = openProbeCache(options.results ?? DEFAULTS.results, model.server);
    await use(new ChatSession(journal, model, mode, cache));
  } finally {
    journal?.add({ type: "end", status: "complete" });
    journal?.close();
    await model.stop?.();
    // An empty chat would otherwise be the newest one, which --resume and show pick.
    if (isNew && journal?.run.scenario.turns.length === 0) {
      rmSync(journal.run.file, { force: true });
      ui.notice("Nothing was answered, so nothing is saved.");
    }
  }
}
