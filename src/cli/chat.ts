// The `chat` command: the same turn loop as a run has, with a person typing the questions.
import { UsageError } from "../core/errors.ts";
import type { Run } from "../core/run/run.ts";
import { openChat } from "../node/open-chat.ts";
import { planRun } from "../node/plan.ts";
import { talk } from "./chat/loop.ts";
import { ChatScreen } from "./chat/screen.ts";
import { greeting } from "./chat/wording.ts";
import type { CliContext } from "./context.ts";
import type { chatFlags, Flags } from "./flags.ts";
import { terminalScreen } from "./output.ts";
import { optionSetsOf } from "./run-options.ts";

type ChatFlags = Flags<typeof chatFlags>;

export async function chat(flags: ChatFlags, context: CliContext): Promise<void> {
  const [options, another] = optionSetsOf(flags, context);
  if (another) throw new UsageError("A chat takes --model and --system at most once.");
  if (flags.mode && flags.mode.length !== 1) {
    throw new UsageError("A chat has one mode at a time. Give --mode one, and switch with /mode.");
  }
  const plan = await planRun("chat", flags.scenario, options!);
  const screen = new ChatScreen(terminalScreen(), context.ui);

  await using open = await openChat(plan, { ui: screen.ui, signal: context.signal });
  screen.tell(greeting(open));
  try {
    const exitCode = await talk(open.chat, screen, context.signal);
    process.exitCode ||= exitCode;
  } finally {
    if (open.chat.turns.length > 0 && open.journal.isSaving) {
      screen.ui.notice(whatNext(open.chat.run, flags, context));
    }
  }
}

function whatNext({ file, server }: Run, flags: ChatFlags, { command }: CliContext): string {
  // The saved address is printed, because the one that was typed may hold a password.
  const host = flags.host && server.url ? ["--host", server.url] : [];
  const results = flags.results ? ["--results", flags.results] : [];
  // With no name, these commands open the newest run, and a resumed chat may be an older one.
  const name = flags.resume === undefined ? [] : [file];
  return [
    `Saved in ${file}`,
    `To carry on: ${command("chat", "--resume", ...name, ...host, ...results)}`,
    `For the full report: ${command("show", ...name, ...results)}`,
  ].join("\n");
}
