/**
 * A map that forgets, so that a long stream cannot fill the memory. It has two halves, and drops the
 * older when the newer is full. Only new entries fill it, so a history that grows gradually is kept
 * at any length while it is being resent. One that arrives whole is kept only if it fits the `room`.
 */
export class Recent<Key, Value> {
  readonly #room: number;
  #newer = new Map<Key, Value>();
  #older = new Map<Key, Value>();
  #filled = 0;

  constructor(room: number) {
    this.#room = room;
  }

  get(key: Key): Value | undefined {
    const value = this.#newer.get(key);
    if (value !== undefined) return value;
    const old = this.#older.get(key);
    return old === undefined ? undefined : this.add(key, old, 0);
  }

  /** `size` is how much of the room it takes. */
  add(key: Key, value: Value, size: number): Value {
    this.#filled += size;
    if (this.#filled >= this.#room) {
      [this.#older, this.#newer, this.#filled] = [this.#newer, new Map(), 0];
    }
    this.#newer.set(key, value);
    return value;
  }
}

/** How much new text may pass before one that has not come again is forgotten. */
const CHARACTERS = 1_000_000;
/** What an entry takes besides its text. */
const OVERHEAD = 64;

/** The same function of a text, which does not repeat its work for a text that it met lately. */
export function remembering<Value>(work: (text: string) => Value): (text: string) => Value {
  const recent = new Recent<string, Value>(CHARACTERS);
  return (text) => recent.get(text) ?? recent.add(text, work(text), text.length + OVERHEAD);
}
