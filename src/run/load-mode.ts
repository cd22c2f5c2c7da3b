import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { createContext, runInContext } from "node:vm";
import { messageOf, ModeError, ModelError, UsageError } from "../errors.ts";
import type { Message } from "../message.ts";
import type { Conversation, Helpers, Mode, NamedMode } from "../modes/mode.ts";
import { isModeFile, parseMode } from "../modes/names.ts";
import { buildMode } from "../modes/remedies.ts";
import { isFile } from "../text-file.ts";
import { excerpt } from "../words.ts";

/** Only for names that the user typed: a scenario or a saved run must never choose code to load. */
export async function loadMode(name: string): Promise<NamedMode> {
  if (!isModeFile(name)) return buildMode(parseMode(name));
  if (!isFile(name)) throw new UsageError(`There is no mode file ${name}. Check the path.`);

  const url = pathToFileURL(resolve(name)).href;
  let exported: { default?: unknown };
  try {
    exported = name.endsWith("ts")
      ? await (await import("tsx/esm/api")).tsImport(url, import.meta.url)
      : await import(url);
  } catch (error) {
    throw new UsageError(`Cannot load ${name}${lineIn(error, url)}: ${messageOf(error)}`);
  }
  // Outside a "type": "module" package, tsx nests the default export one level deeper.
  const select: unknown = Object(exported.default).default ?? exported.default;
  if (typeof select !== "function") {
    throw new UsageError(
      `${name} must have a function as its default export: export default (…) => […]`,
    );
  }
  return { name, select: guarded(select as Mode, url) };
}

function guarded(select: Mode, url: string): Mode {
  return async (conversation, helpers) => {
    let returned: unknown;
    try {
      const copy = { ...conversation, history: [...conversation.history] };
      returned = await withoutHanging(select, copy, helpers);
    } catch (error) {
      if (error instanceof ModelError || Object(error).name === "AbortError") throw error;
      throw new ModeError(`the mode threw${lineIn(error, url)}: ${messageOf(error)}`);
    }
    if (!Array.isArray(returned) || returned.length === 0) {
      throw new ModeError("the mode returned no messages. Return a list that ends with `next`");
    }
    const wrong = returned.findIndex((item) => !isMessage(item));
    if (wrong >= 0) {
      throw new ModeError(
        `item ${wrong + 1} of what the mode returned is not a message: ` +
          `${excerpt(String(JSON.stringify(returned[wrong])), 60)}. A message is { role, content }, ` +
          'so the system text goes in as { role: "system", content: system }',
      );
    }
    if (returned.at(-1).role !== "user") {
      throw new ModeError("the mode's last message is not the user's. End the list with `next`");
    }
    const stored = new Set([...conversation.history, conversation.next]);
    return (returned as Message[])
      .filter(({ role, content }) => role !== "system" || content !== "")
      .map((item) => (stored.has(item) ? item : { role: item.role, content: item.content }));
  };
}

const sandbox = createContext();

/** An endless loop would leave the program deaf even to Ctrl-C, so it is stopped with an error. */
function withoutHanging(select: Mode, conversation: Conversation, helpers: Helpers): unknown {
  let calls = 0;
  const size: Helpers["size"] = (sized) => {
    if (++calls > 1_000_000) throw new Error("it keeps calling size(). Does a loop never end?");
    if (!isMessage(sized)) throw new Error("size() takes one message: { role, content }");
    return helpers.size(sized);
  };
  const summarize: Helpers["summarize"] = (messages) => {
    if (Array.isArray(messages) && messages.every(isMessage)) return helpers.summarize(messages);
    throw new Error("summarize() takes a list of messages");
  };
  sandbox.call = (): unknown => select(conversation, { size, summarize });
  return runInContext("call()", sandbox, { timeout: 10_000, displayErrors: false });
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
