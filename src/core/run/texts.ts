// Writes and reads the lines of a saved run so that each distinct text is stored once. Strings are
// numbered in the order in which they are written, and a long one that comes again is saved as
// { "sameAs": its number, "length": its length }. The length shows up a line that has gone missing.

/** A shorter string would be no longer than the reference to it. */
const LONG = 24;

export class LineWriter {
  readonly #numbers = new Map<string, number>();
  #written = 0;

  write(entry: object): string {
    const json = JSON.stringify(entry, (_key, value: unknown) => {
      if (typeof value !== "string") return value;
      const sameAs = this.#numbers.get(value);
      if (sameAs !== undefined) return { sameAs, length: value.length };
      if (value.length >= LONG) this.#numbers.set(value, this.#written);
      this.#written++;
      return value;
    });
    return `${json}\n`;
  }
}

export class LineReader {
  readonly #strings: string[] = [];

  read(line: string): unknown {
    return JSON.parse(line, (_key, value) => {
      if (typeof value === "string") this.#strings.push(value);
      const text = typeof value?.sameAs === "number" ? this.#strings[value.sameAs] : undefined;
      return text !== undefined && text.length === value.length ? text : value;
    });
  }
}
