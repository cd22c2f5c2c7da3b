import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { inspect } from "node:util";
import { messageOf, ModeError, ModelError, UsageError } from "../errors.ts";
import type { Message } from "../message.ts";
import type { Helpers, Mode, NamedMode } from "../modes/mode.ts";
import { isModeFile, parseMode } from "../modes/names.ts";
import { buildMode } from "../modes/remedies.ts";
import { isFile } from "../text-file.ts";
import { excerpt } from "../words.ts";
import type { ModeThread, Returned } from "./mode-thread.ts";

/** Only for names that the user typed: a scenario or a saved run must never choose code to load. */
export async function loadMode(name: string): Promise<NamedMode> {
  if (!isModeFile(name)) return buildMode(parseMode(name));
  if (!isFile(name)) throw new UsageError(`There is no mode file ${name}. Check the path.`);

  const url = pathToFileURL(resolve(name)).href;
  const { ModeThread } = await import("./mode-thread.ts");
  try {
    const thread = new ModeThread(url);
    if (await thread.load()) return { name, select: selectOn(thread, url) };
  } catch (error) {
    throw new UsageError(`Cannot load ${name}${lineIn(error, url)}: ${messageOf(error)}`);
  }
  throw new UsageError(
    `${name} must have a function as its default export: export default (…) => […]`,
  );
}

function selectOn(thread: ModeThread, url: string): Mode {
  return async (conversation, helpers) => {
    const returned = await thread.select(conversation, checked(helpers)).catch((error: unknown) => {
      const isOurs = error instanceof ModelError || error instanceof ModeError;
      if (isOurs || Object(error).name === "AbortError") throw error;
      throw new ModeError(`the mode threw${lineIn(error, url)}: ${messageOf(error)}`);
    });
    return messagesOf(returned, [...conversation.history, conversation.next]);
  };
}

function checked({ size, summarize }: Helpers): Helpers {
  return {
    size(sized) {
      if (isMessage(sized)) return size(sized);
      throw new ModeError("size() takes one message: { role, content }");
    },
    summarize(messages) {
      if (Array.isArray(messages) && messages.every(isMessage)) return summarize(messages);
      throw new ModeError("summarize() takes a list of messages");
    },
  };
}

function messagesOf(returned: Returned, stored: Message[]): Message[] {
  const messages = returned.map(({ at, item }, index) => {
    if (isMessage(item)) return stored[at ?? -1] ?? { role: item.role, content: item.content };
    throw new ModeError(
      `item ${index + 1} of what the mode returned is not a message: ` +
        `${excerpt(inspect(item), 60)}. A message is { role, content }, ` +
        'so the system text goes in as { role: "system", content: system }',
    );
  });
  if (messages.length === 0) {
    throw new ModeError("the mode returned no messages. Return a list that ends with `next`");
  }
  if (messages.at(-1)?.role !== "user") {
    throw new ModeError("the mode's last message is not the user's. End the list with `next`");
  }
  return messages.filter(({ role, content }) => role !== "system" || content !== "");
}

function isMessage(value: unknown): value is Message {
  const { role, content } = Object(value);
  return ["system", "user", "assistant"].includes(role) && typeof content === "string";
}

function lineIn(error: unknown, url: string): string {
  const file = url.split("/").at(-1)!;
  const frame = String(Object(error).stack)
    .split("\n")
    .find((line) => line.includes(file));
  const line = frame?.match(/:(\d+):\d+\)?$/)?.[1];
  return line ? ` at line ${line}` : "";
}
