// Measures a message with a one-token probe, and never from the counts that its size will predict.
// That is what lets the formula check fail. With two filler messages U and A:
//
//   [U] = s + u      [A, U] = s + a + u      [U, A, U] = s + 2u + a
//
// Swapping a real message for a filler in the last of these gives its size. A call is always
// probed with its results, because strict servers refuse either without the other.
import { FILLER_REPLY as A } from "../analysis/exact.ts";
import { ModelError } from "../core/errors.ts";
import { hashOf } from "../core/hash.ts";
import {
  message,
  named,
  replyMessage,
  textWithName,
  toolResult,
  withSystem,
} from "../core/message.ts";
import type { Message } from "../core/message.ts";
import type { ChatModel } from "../core/model.ts";
import type { Recorder } from "../core/run/run.ts";
import type { Sizes } from "../core/run/sizes.ts";
import { withSystemParts } from "../core/system-parts.ts";
import { toolCall } from "../core/tools.ts";
import type { Tool } from "../core/tools.ts";

const U = message("user", A.content);
/** A filler call and its result. Some servers want an id of just nine letters and digits. */
const CALL_ID = "call00001";
const C = replyMessage("", [toolCall(CALL_ID, "look", "{}")]);
const R = toolResult(CALL_ID, A.content);

/** Requests that sizing takes besides one for each message: three fillers, and the cache test. */
export const FIXED_PROBES = 5;
/** And with tool results: the filler result alone, with its call, and at the end of a prompt. */
export const TOOL_PROBES = 3;

/** Probe counts kept between runs, by the probe's hash. Losing them only costs time. */
export interface ProbeCache {
  kept: Map<string, number>;
  keep(hash: string, tokens: number): void;
}

export class Sizer {
  readonly #model: ChatModel;
  readonly #recorder: Recorder;
  readonly #cache: ProbeCache | undefined;
  /** Every probe offers these, as every turn does. */
  readonly #tools: Tool[] | undefined;
  readonly #systemParts: Message[] | undefined;
  /** Probes made by this command. NaN is "no count", so it carries through the arithmetic. */
  readonly #probes = new Map<string, Promise<number>>();
  #usesEarlierRuns = true;
  #cacheTest: Promise<void> | undefined;

  constructor(model: ChatModel, recorder: Recorder, cache?: ProbeCache) {
    this.#model = model;
    this.#recorder = recorder;
    this.#cache = cache;
    this.#tools = recorder.run.scenario.tools;
    this.#systemParts = recorder.run.scenario.systemParts;
  }

  /** A model that has its tokenizer at hand sizes a message by itself. */
  get usesProbes(): boolean {
    return !this.#model.size;
  }

  /** For modes, which cannot work with an unknown size. */
  readonly size = async (sized: Message): Promise<number> => {
    const tokens = await this.measure(sized);
    if (tokens !== null) return tokens;
    const problem = "this mode needs a message's size, and the server gave no count for it";
    throw new ModelError("refused", problem);
  };

  async measure(sized: Message): Promise<number | null> {
    if (sized.role === "tool") await this.#saved("ending", "tool", () => this.#endingSize());
    return this.#saved(sized.role, textWithName(sized), () => this.#sizeOf(sized));
  }

  /** Saves a size that was observed in another way than by a probe. */
  keep(sized: Message, tokens: number): void {
    this.#recorder.add({ type: "size", role: sized.role, content: textWithName(sized), tokens });
  }

  /** The size that the run holds, or else the one that `measure` gives, which the run then keeps. */
  async #saved(
    role: keyof Sizes,
    content: string,
    measure: () => Promise<number>,
  ): Promise<number | null> {
    const saved = this.#recorder.run.sizes[role];
    if (this.#usesEarlierRuns && saved.has(content)) return saved.get(content)!;
    const size = await measure();
    const tokens = Number.isNaN(size) ? null : size;
    if (saved.get(content) !== tokens) this.#recorder.add({ type: "size", role, content, tokens });
    return tokens;
  }

  async #sizeOf(sized: Message): Promise<number> {
    return this.#model.size?.(sized, this.#tools, this.#systemParts) ?? this.#probeSize(sized);
  }

  async countWhole(messages: Message[]): Promise<number | null> {
    const tokens = await this.#probe(messages);
    if (Number.isNaN(tokens)) return null;
    this.#recorder.add({ type: "count", hash: hashOf(messages), tokens });
    return tokens;
  }

  /** From now on, only what this command has measured is used. */
  forgetEarlierRuns(): void {
    this.#usesEarlierRuns = false;
  }

  /** A server that leaves out cached tokens gives a lower count for the same request again. */
  testForUncachedCounts(): Promise<void> {
    return (this.#cacheTest ??= (async () => {
      const messages = [message("user", "Is this long enough to be worth caching? ".repeat(8))];
      if ((await this.#count(messages)) > (await this.#count(messages))) {
        this.#recorder.add({ type: "quirk", quirk: "counts-uncached-only" });
      }
    })());
  }

  async #probeSize(sized: Message): Promise<number> {
    const one = await this.#probe([U]);
    const two = await this.#probe([A, U]);
    const three = await this.#probe([U, A, U]);
    let [u, a] = [three - two, two - one];
    if (Number.isNaN(two) && !Number.isNaN(three)) {
      // The fillers have the same text, so with equal wrappers each is half of the pair.
      [u, a] = [Math.floor((three - one) / 2), Math.ceil((three - one) / 2)];
      const quirk = "refuses-opening-reply";
      if (!this.#recorder.run.quirks.has(quirk)) this.#recorder.add({ type: "quirk", quirk });
    }
    if (sized.role === "system") return (await this.#probe(withSystem(sized.content, [U]))) - u;
    if (sized.role === "tool" || sized.tool_calls) return this.#probeToolSize(sized, three, u);
    return sized.role === "user"
      ? (await this.#probe([sized, A, U])) - three + u
      : (await this.#probe([U, sized, U])) - three + a;
  }

  async #probeToolSize(
    { content, name, tool_calls }: Message,
    three: number,
    u: number,
  ): Promise<number> {
    const sizeOfSteps = async (...steps: Message[]): Promise<number> =>
      (await this.#probe([U, ...steps, A, U])) - three;
    // If the server refuses a result alone, any guess will do: a call's size makes up the difference.
    const r = (await sizeOfSteps(R)) || u;
    if (!tool_calls) {
      return (await sizeOfSteps(C, toolResult(CALL_ID, content))) - (await sizeOfSteps(C, R)) + r;
    }
    const results = tool_calls.map(({ id }) => toolResult(id, R.content));
    const call = named(replyMessage(content, tool_calls), name);
    return (await sizeOfSteps(call, ...results)) - r * results.length;
  }

  /** What a prompt gains by ending on a tool's result. */
  async #endingSize(): Promise<number> {
    const steps = [U, C, R];
    let tokens = await (this.usesProbes ? this.#probe(steps) : this.#count(steps));
    for (const part of [message("system", ""), ...steps]) tokens -= await this.#sizeOf(part);
    return tokens;
  }

  async #probe(messages: Message[]): Promise<number> {
    const sent = withSystemParts(messages, this.#systemParts);
    const hash = hashOf(this.#tools ? [sent, this.#tools] : sent);
    const kept = this.#usesEarlierRuns ? this.#cache?.kept.get(hash) : undefined;
    if (kept !== undefined) return kept;
    if (!this.#probes.has(hash)) this.#probes.set(hash, this.#countAndKeep(messages, hash));
    return this.#probes.get(hash)!;
  }

  async #countAndKeep(messages: Message[], hash: string): Promise<number> {
    try {
      const tokens = await this.#count(messages);
      if (!Number.isNaN(tokens)) this.#cache?.keep(hash, tokens);
      return tokens;
    } catch (error) {
      // A chat outlives a server's restart, so a probe that failed can be made again.
      this.#probes.delete(hash);
      throw error;
    }
  }

  async #count(messages: Message[]): Promise<number> {
    try {
      const request = { messages, tools: this.#tools, systemParts: this.#systemParts };
      return (await this.#model.chat({ ...request, maxTokens: null })).promptTokens ?? NaN;
    } catch (error) {
      // A strict template may answer 500 to a probe that opens on a reply, or has a result alone.
      const isOdd = messages[0] === A || messages[1] === R;
      const refusals = ["overflow", "refused", ...(isOdd ? ["broken"] : [])];
      if (error instanceof ModelError && refusals.includes(error.failure)) return NaN;
      throw error;
    }
  }
}
