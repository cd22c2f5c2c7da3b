// Keeps each user's history, as exchanges and as one list of messages.
import { message, messageKey, named, sameMessage } from "../message.ts";
import type { Exchange, Message } from "../message.ts";
import type { Turn } from "../scenario.ts";
import type { Source } from "./numbering.ts";

/** A session at the moment of a turn's request. `Conversation` explains the fields. */
export interface Moment {
  exchanges: Exchange[];
  history: Message[];
  before: Message[];
  next: Message;
  steps: Message[];
}

/** All that an application remembers of one user. The model itself remembers nothing. */
export class Session {
  /** The last of these is still open if a step follows. */
  readonly exchanges: Exchange[] = [];
  /** The same messages in one list. */
  readonly history: Message[] = [];
  /** Each message's place in that list. */
  readonly #places = new Map<Message, number>();
  /** The places of the first `#keyed` messages by text. It is filled only if a mode sends a copy. */
  readonly #placesByKey = new Map<string, number>();
  #keyed = 0;

  constructor(greeting: readonly Message[] = []) {
    this.store(greeting);
  }

  /** `arrived` is what came with the turn, and is not stored yet. */
  at(turn: Turn, arrived: Message[]): Moment {
    const { exchanges, history } = this;
    const { carriedOn, opened } = this.#divide(arrived, turn);
    const isPlain = carriedOn.length === 0 && opened.length > 0;
    const all = isPlain ? exchanges : exchanges.with(-1, [...exchanges.at(-1)!, ...carriedOn]);
    const open = opened.length > 0 ? opened : all.pop()!;
    const finished = history.length + arrived.length - open.length;
    const asked = open.findLastIndex(({ role }) => role === "user");
    return {
      exchanges: all,
      history: isPlain ? history : history.concat(carriedOn).slice(0, finished),
      before: open.slice(0, asked),
      next: open[asked]!,
      steps: open.slice(asked + 1),
    };
  }

  /** Takes what arrived with a turn, and then its reply. */
  store(messages: readonly Message[], turn?: Turn): void {
    const { carriedOn, opened } = this.#divide(messages, turn);
    if (carriedOn.length > 0) this.exchanges.push([...this.exchanges.pop()!, ...carriedOn]);
    if (opened.length > 0) this.exchanges.push(opened);
    for (const stored of messages) this.#places.set(stored, this.history.push(stored) - 1);
  }

  /** Which new messages belong to the last exchange, and which open the next. */
  #divide(messages: readonly Message[], turn?: Turn): Record<"carriedOn" | "opened", Message[]> {
    const opensAt = turn?.isStep ? Infinity : messages.findIndex(({ role }) => role !== "tool");
    const cut = this.exchanges.length > 0 ? opensAt : 0;
    return { carriedOn: messages.slice(0, cut), opened: messages.slice(cut) };
  }

  /** Where the messages that were sent came from. A copy counts as what it copies. */
  sourcesOf(messages: Message[], arrived: Message[]): Source[] {
    const { history } = this;
    const sources: Source[] = [];
    const isCopy = (sent: Message): boolean => !this.#places.has(sent) && !arrived.includes(sent);
    // Most messages follow the one before, which saves looking them up.
    let following = 0;
    for (const sent of messages) {
      const expected = history[following] ?? arrived[following - history.length];
      // A text may have been said twice, and then a copy stands for the one that comes next.
      const isExpected = expected === sent || (isCopy(sent) && sameMessage(sent, expected));
      const source = isExpected ? following : this.#sourceOf(sent, arrived);
      if (typeof source === "number") following = source + 1;
      sources.push(source);
    }
    return sources;
  }

  #sourceOf(sent: Message, arrived: Message[]): Source {
    const { history } = this;
    const place = this.#places.get(sent);
    if (place !== undefined) return place;
    const nth = arrived.findIndex((other) => sameMessage(other, sent));
    if (nth >= 0) return history.length + nth;
    for (; this.#keyed < history.length; this.#keyed++) {
      this.#placesByKey.set(messageKey(history[this.#keyed]!), this.#keyed);
    }
    return this.#placesByKey.get(messageKey(sent)) ?? sent;
  }
}

export function arrivalsOf({ user, userName, isStep, before = [], after = [] }: Turn): Message[] {
  return isStep ? after : [...before, named(message("user", user), userName), ...after];
}

export class Sessions {
  readonly #byName = new Map<string | undefined, Session>();
  readonly #greeting: readonly Message[] | undefined;

  constructor(greeting?: readonly Message[]) {
    this.#greeting = greeting;
  }

  of({ session }: Pick<Turn, "session">): Session {
    if (!this.#byName.has(session)) this.#byName.set(session, new Session(this.#greeting));
    return this.#byName.get(session)!;
  }
}
