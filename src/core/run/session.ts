import { messageKey } from "../message.ts";
import type { Exchange, Message } from "../message.ts";
import type { Turn } from "../scenario.ts";
import type { Source } from "./numbering.ts";

/** All that an application remembers of one user. The model itself remembers nothing. */
export class Session {
  readonly exchanges: Exchange[] = [];
  /** The same messages in one list. */
  readonly history: Message[] = [];
  /** Each message's place in that list, by the message itself and by its text. */
  readonly #places = new Map<Message | string, number>();

  store(exchange: Exchange): void {
    this.exchanges.push(exchange);
    for (const message of exchange) {
      const place = this.history.push(message) - 1;
      this.#places.set(message, place).set(messageKey(message), place);
    }
  }

  /** Where the messages that were sent with `next` came from. A copy counts as what it copies. */
  sourcesOf(messages: Message[], next: Message): Source[] {
    const { history } = this;
    const sources: Source[] = [];
    // Most messages follow the one before, which saves looking them up.
    let following = 0;
    for (const sent of messages) {
      const source = history[following] === sent ? following : this.#sourceOf(sent, next);
      if (typeof source === "number") following = source + 1;
      sources.push(source);
    }
    return sources;
  }

  #sourceOf(sent: Message, next: Message): Source {
    const place = this.#places.get(sent);
    if (place !== undefined) return place;
    if (messageKey(sent) === messageKey(next)) return this.history.length;
    return this.#places.get(messageKey(sent)) ?? sent;
  }
}

export class Sessions {
  readonly #byName = new Map<string | undefined, Session>();

  of({ session }: Pick<Turn, "session">): Session {
    if (!this.#byName.has(session)) this.#byName.set(session, new Session());
    return this.#byName.get(session)!;
  }
}
