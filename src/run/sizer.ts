// Sizes come from one-token probes, never from the counts that they will predict. That is what
// lets the formula check fail. With two filler messages U and A:
//
//   [U] = s + u      [A, U] = s + a + u      [U, A, U] = s + 2u + a
//
// Swapping a real message for a filler in the last of these gives its size.
import { ModelError } from "../errors.ts";
import { message, withSystem } from "../message.ts";
import type { Message } from "../message.ts";
import type { ChatModel } from "../providers/model.ts";
import type { Entry } from "../store/format.ts";
import { hashOf } from "../hash.ts";
import type { ProbeCache } from "../store/probe-cache.ts";
import type { Run } from "../store/run.ts";

const U = message("user", "Hello");
const A = message("assistant", "Hello");

/** Requests that sizing takes besides one for each message: three fillers, and the cache test. */
export const FIXED_PROBES = 5;

export class Sizer {
  readonly #model: ChatModel;
  readonly #cache: ProbeCache;
  readonly #run: Run;
  readonly #save: (entry: Entry) => void;
  /** Probes made by this command. NaN is "no count", so it carries through the arithmetic. */
  readonly #fresh = new Map<string, Promise<number>>();
  #fillers: Promise<{ u: number; a: number; three: number }> | undefined;
  #trustsKept = true;
  #cacheTest: Promise<void> | undefined;

  constructor(model: ChatModel, cache: ProbeCache, run: Run, save: (entry: Entry) => void) {
    this.#model = model;
    this.#cache = cache;
    this.#run = run;
    this.#save = save;
  }

  /** For modes, which cannot work with an unknown size. */
  readonly size = async (sized: Message): Promise<number> => {
    const tokens = await this.measure(sized);
    if (tokens !== null) return tokens;
    throw new ModelError(
      "refused",
      "this mode needs a message's size, and the server gave no count for it",
    );
  };

  async measure(sized: Message): Promise<number | null> {
    const { role, content } = sized;
    const saved = this.#run.sizes[role].get(content);
    if (this.#trustsKept && saved !== undefined) return saved;

    const { u, a, three } = await (this.#fillers ??= this.#measureFillers());
    const size =
      role === "system"
        ? (await this.#probe(withSystem(content, [U]))) - u
        : role === "user"
          ? (await this.#probe([sized, A, U])) - three + u
          : (await this.#probe([U, sized, U])) - three + a;
    const tokens = Number.isNaN(size) ? null : size;
    if (this.#run.sizes[role].get(content) !== tokens)
      this.#save({ type: "size", role, content, tokens });
    return tokens;
  }

  /** Before a failed check is reported: from now on, use only what this command measures. */
  distrustKept(): void {
    this.#trustsKept = false;
    this.#fillers = undefined;
  }

  /** A server that leaves out cached tokens gives a lower count for the same request again. */
  testForUncachedCounts(): Promise<void> {
    return (this.#cacheTest ??= (async () => {
      const messages = [message("user", "Is this long enough to be worth caching? ".repeat(8))];
      if ((await this.#count(messages)) > (await this.#count(messages))) {
        this.#save({ type: "quirk", quirk: "counts-uncached-only" });
      }
    })());
  }

  async #measureFillers(): Promise<{ u: number; a: number; three: number }> {
    const one = await this.#probe([U]);
    const two = await this.#probe([A, U]);
    const three = await this.#probe([U, A, U]);
    if (!Number.isNaN(two) || Number.isNaN(three)) return { u: three - two, a: two - one, three };

    // The fillers have the same text, so with equal wrappers each is half of the pair.
    this.#save({ type: "quirk", quirk: "refuses-opening-reply" });
    return { u: Math.floor((three - one) / 2), a: Math.ceil((three - one) / 2), three };
  }

  async #probe(messages: Message[]): Promise<number> {
    const hash = hashOf(messages);
    const kept = this.#trustsKept ? this.#cache.kept.get(hash) : undefined;
    if (kept !== undefined) return kept;
    if (!this.#fresh.has(hash)) {
      const counting = this.#count(messages).then((tokens) => {
        if (!Number.isNaN(tokens)) this.#cache.keep(hash, tokens);
        return tokens;
      });
      this.#fresh.set(hash, counting);
    }
    return this.#fresh.get(hash)!;
  }

  async #count(messages: Message[]): Promise<number> {
    try {
      return (await this.#model.chat({ messages, maxTokens: null })).promptTokens ?? NaN;
    } catch (error) {
      // A strict template may answer 500 to a probe that opens on a reply.
      const refusals = ["overflow", "refused", ...(messages[0] === A ? ["broken"] : [])];
      if (error instanceof ModelError && refusals.includes(error.failure)) return NaN;
      throw error;
    }
  }
}
