// Connects a chat to its model and its file, for the terminal and for the page alike.
import { rmSync } from "node:fs";
import { ModelError, UsageError } from "../core/errors.ts";
import type { TurnRecord } from "../core/run/format.ts";
import { Chat } from "../engine/chat.ts";
import { connectFor, openJournal } from "./open.ts";
import type { ObservedContext } from "./open.ts";
import type { Plan } from "./plan.ts";
import type { Journal } from "./runs/journal.ts";
import { openProbeCache } from "./runs/probe-cache.ts";

export interface OpenChat extends AsyncDisposable {
  chat: Chat;
  journal: Journal;
  mayBill?: boolean;
}

const NEEDS_MODEL = "A chat needs a real model, and scripted cannot write replies";

/** Why a message got no answer, in the terminal and on the page. `ifTooLong` advises on an overflow. */
export function thatFailed(
  { failure, message }: NonNullable<TurnRecord["error"]>,
  ifTooLong?: string,
): string {
  const overflow = `the prompt overflows the context window (${message})`;
  const advised = ifTooLong ? `${overflow}. ${ifTooLong}` : overflow;
  return `That failed: ${failure === "overflow" ? advised : message}. The history is as it was.`;
}

/** Disposing of it closes the file, and stops a server that was started for it. */
export async function openChat(plan: Plan, context: ObservedContext): Promise<OpenChat> {
  const model = await connectFor(plan, 1, context);
  try {
    const { server, fallbackHint, mayBill } = model;
    if (fallbackHint)
      throw new ModelError("unavailable", `${NEEDS_MODEL}. To get one, ${fallbackHint}`);
    if (!server.writesReplies) throw new UsageError(`${NEEDS_MODEL}. Choose another provider.`);
    const journal = openJournal(plan, server, context);
    const chat = new Chat(
      journal,
      model,
      plan.modes[0]!,
      openProbeCache(plan.options.results, server),
    );

    const close = async (): Promise<void> => {
      journal.add({ type: "end", status: "complete" });
      journal[Symbol.dispose]();
      await model.stop?.();
      // An empty chat would otherwise be the newest one, which --resume and show pick.
      if (plan.saved || journal.run.entries.some(({ type }) => type === "turn")) return;
      rmSync(journal.run.file, { force: true });
      context.ui.notice("Nothing was answered, so nothing is saved.");
    };
    return { chat, journal, mayBill, [Symbol.asyncDispose]: close };
  } catch (error) {
    await model.stop?.();
    throw error;
  }
}
