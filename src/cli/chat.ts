import { talk } from "./chat/loop.ts";
import { planNewChat, planResumedChat, withChat } from "./chat/open.ts";
import { ChatScreen } from "./chat/screen.ts";
import { UsageError } from "../core/errors.ts";
import type { RunOptions } from "../node/options.ts";
import { runToResume } from "../node/resume.ts";
import type { Run } from "../core/run/run.ts";
import type { CliContext } from "./context.ts";
import type { chatFlags, Flags } from "./flags.ts";
import { terminalScreen } from "./output.ts";
import { optionsOf } from "./run-options.ts";

type ChatFlags = Flags<typeof chatFlags> & { scenario?: string };

export async function chat(flags: ChatFlags, context: CliContext): Promise<void> {
  const [options, another] = optionsOf(flags, context) as [RunOptions, RunOptions?];
  if (another) throw new UsageError("A chat takes --model and --system at most once.");
  if (flags.mode && flags.mode.length !== 1) {
    throw new UsageError("A chat has one mode at a time. Give --mode one, and switch with /mode.");
  }
  const plan = options.resume
    ? await planResumedChat(runToResume("chat", flags.scenario, options), options)
    : await planNewChat(flags.scenario, options);
  const screen = new ChatScreen(terminalScreen(), context.ui);

  await withChat(plan, { ui: screen.ui, signal: context.signal }, async (session) => {
    try {
      const exitCode = await talk(session, screen, context.signal);
      process.exitCode ||= exitCode;
    } finally {
      if (session.turns.length > 0 && session.journal.isSaving) {
        screen.ui.notice(whatNext(session.run, flags, context));
      }
    }
  });
}

function whatNext({ file, server }: Run, flags: ChatFlags, { command }: CliContext): string {
  // The saved address, because the one that was typed may hold a password.
  const host = flags.host && server.url ? ["--host", server.url] : [];
  const results = flags.results ? ["--results", flags.results] : [];
  return [
    `Saved in ${file}`,
    `To carry on: ${command("chat", "--resume", ...host, ...results)}`,
    `For the full report: ${command("show", ...results)}`,
  ].join("\n");
}
