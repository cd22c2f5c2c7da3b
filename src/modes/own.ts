// A user's own mode may do anything, so what it asks for and what it returns are checked.
import { messageOf, ModeError, ModelError } from "../core/errors.ts";
import { ROLES } from "../core/message.ts";
import type { Message } from "../core/message.ts";
import { excerpt } from "../core/words.ts";
import type { Conversation, Helpers, Mode, NamedMode } from "./mode.ts";

type OwnFunction = (conversation: Conversation, helpers: Helpers) => unknown;

/** `placeOf` says where in the user's code an error was thrown: " at line 3". */
export function ownMode(
  name: string,
  own: OwnFunction,
  placeOf: (error: unknown) => string = () => "",
): NamedMode {
  const select: Mode = async (conversation, helpers) => {
    // The lists are copies, so that a mode which changes them cannot change the history.
    const history = [...conversation.history];
    const exchanges = conversation.exchanges.map((exchange) => [...exchange]);
    try {
      return checkedMessages(await own({ ...conversation, history, exchanges }, checked(helpers)));
    } catch (error) {
      const isOurs = error instanceof ModelError || error instanceof ModeError;
      if (isOurs || Object(error).name === "AbortError") throw error;
      throw new ModeError(`the mode threw${placeOf(error)}: ${messageOf(error)}`);
    }
  };
  return { name, make: () => select };
}

function checked({ size, summarize }: Helpers): Helpers {
  return {
    size(sized) {
      if (isMessage(sized)) return size(plain(sized));
      throw new ModeError("size() takes one message: { role, content }");
    },
    summarize(messages) {
      if (Array.isArray(messages) && messages.every(isMessage))
        return summarize(messages.map(plain));
      throw new ModeError("summarize() takes a list of messages");
    },
  };
}

function checkedMessages(returned: unknown): Message[] {
  const messages = (Array.isArray(returned) ? returned : []).map((item: unknown, index) => {
    if (isMessage(item)) return plain(item);
    throw new ModeError(
      `item ${index + 1} of what the mode returned is not a message: ` +
        `${excerpt(JSON.stringify(item) ?? String(item), 60)}. A message is { role, content }, ` +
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
  return ROLES.includes(role) && typeof content === "string";
}

/** A stored message is frozen, and is kept as it is. Any other loses whatever else it holds. */
function plain(item: Message): Message {
  const isStored = Object.isFrozen(item) && Object.keys(item).length === 2;
  return isStored ? item : { role: item.role, content: item.content };
}
