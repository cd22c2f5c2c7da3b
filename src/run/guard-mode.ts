import { createContext, runInContext } from "node:vm";
import { messageOf, ModeError, ModelError } from "../errors.ts";
import type { Message } from "../message.ts";
import type { Conversation, Helpers, Mode } from "../modes/mode.ts";
import { excerpt } from "../words.ts";

/** Turns each way that a user's own mode can go wrong into a ModeError that says what to do. */
export function guarded(select: Mode, url: string): Mode {
  return async (conversation, helpers) => {
    let returned: unknown;
    try {
      const copy = { ...conversation, history: [...conversation.history] };
      returned = await unlessStuck(withoutLooping(select, copy, helpers));
    } catch (error) {
      if (
        error instanceof ModelError ||
        error instanceof ModeError ||
        Object(error).name === "AbortError"
      )
        throw error;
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
function withoutLooping(select: Mode, conversation: Conversation, helpers: Helpers): unknown {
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

/** Left waiting on a promise that nothing will settle, Node would exit without a word. */
function unlessStuck(returned: unknown): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const giveUp = (): void => reject(new ModeError("the mode never returned. Check each await"));
    process.once("beforeExit", giveUp);
    Promise.resolve(returned)
      .finally(() => process.off("beforeExit", giveUp))
      .then(resolve, reject);
  });
}

function isMessage(value: unknown): value is Message {
  const { role, content } = Object(value);
  return ["system", "user", "assistant"].includes(role) && typeof content === "string";
}

export function lineIn(error: unknown, url: string): string {
  const file = url.split("/").at(-1)!;
  const frame = String(Object(error).stack)
    .split("\n")
    .find((line) => line.includes(file));
  const line = frame?.match(/:(\d+):\d+\)?$/)?.[1];
  return line ? ` at line ${line}` : "";
}
