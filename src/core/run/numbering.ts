// Saving each request in full would make the file grow with the square of the turns, as the bill
// does. So a session numbers its messages in the order in which they are first sent. A request
// saves those that are `fresh`, and what it `sent` as ranges: numbers 0 1 2 5 are [0, 3] and [5, 6].
import { messageKey } from "../message.ts";
import type { Message } from "../message.ts";
import type { ReplyRequest } from "./format.ts";

/** A message's place in its session's history, or the message itself if a mode made it up. */
export type Source = number | Message;

export class Numbering {
  hasMadeUp = false;
  readonly #sources: Source[] = [];
  readonly #numbers = new Map<number | string, number>();

  /** How a request would be saved. The fresh messages keep their numbers once they are added. */
  pack(sources: Source[]): Pick<ReplyRequest, "fresh" | "sent"> {
    const fresh: Source[] = [];
    const sent: [from: number, to: number][] = [];
    const known = this.#sources;
    let open: [from: number, to: number] | undefined;
    for (const source of sources) {
      // Most messages follow the one before, which saves looking them up.
      const number =
        open && known[open[1]] === source
          ? open[1]
          : (this.#numbers.get(keyOf(source)) ?? known.length + fresh.push(source) - 1);
      if (open?.[1] === number) open[1]++;
      else sent.push((open = [number, number + 1]));
    }
    return { fresh, sent };
  }

  add(fresh: Source[]): void {
    for (const source of fresh) {
      this.#numbers.set(keyOf(source), this.#sources.push(source) - 1);
      this.hasMadeUp ||= typeof source !== "number";
    }
  }

  unpack({ sent }: Pick<ReplyRequest, "sent">): Source[] {
    return ([] as Source[]).concat(...sent.map(([from, to]) => this.#sources.slice(from, to)));
  }
}

function keyOf(source: Source): number | string {
  return typeof source === "number" ? source : messageKey(source);
}
