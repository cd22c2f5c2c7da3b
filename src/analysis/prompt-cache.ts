// A service's cache of prompts, as far as the bill needs one: it knows how earlier prompts started,
// and when. A start is kept as a number and not as text, so the memory that this takes is fixed.
import { extended, fingerprint } from "../core/fingerprint.ts";
import { textWithName } from "../core/message.ts";
import type { Message } from "../core/message.ts";

/** A prompt of n messages has n starts. At least this many are kept, and at most twice as many. */
const STARTS = 32_768;
const MOST_SPELLS = 16;

export interface SentPrompt {
  /** With the system message first. */
  messages: readonly Message[];
  /** The definitions of its tools as one text, which a service puts before the messages. */
  tools?: string;
  promptTokens: number | null;
  /** The tokens in the tools and the first `count` messages. */
  tokensOfFirst(count: number): number | null;
  sentAtMs?: number;
}

/** A stretch of time in which a start was used often enough to stay in the cache. */
interface Spell {
  fromMs: number;
  untilMs: number;
  earlier: Spell | undefined;
}

/** A hash table, with an array for each field. A Map takes several times as long to fill. */
class Starts {
  size = 0;
  /** 0 marks a free slot. */
  readonly keys = new Float64Array(2 * STARTS);
  /** The count of a start that was once a whole prompt, or else 0. */
  readonly tokens = new Float64Array(2 * STARTS);
  readonly spells = new Array<Spell | undefined>(2 * STARTS);

  /** Where the key is, or would go. */
  slotOf(key: number): number {
    let slot = key & (2 * STARTS - 1);
    while (this.keys[slot] !== key && this.keys[slot] !== 0) slot = (slot + 1) % (2 * STARTS);
    return slot;
  }
}

export class PromptCache {
  // When the newer table is full the older is dropped, with every start that has not been used since.
  #newer = new Starts();
  #older: Starts | undefined;
  // A prompt mostly opens with the very messages of the last one, and so with its keys.
  #last: SentPrompt | undefined;
  readonly #lastKeys: number[] = [];
  readonly #lifeMs: number;

  constructor(minutes: number) {
    this.#lifeMs = minutes * 60_000;
  }

  /** Stores a prompt, and gives how many of its leading tokens were there already. NaN is unknown. */
  send(prompt: SentPrompt): number {
    const { messages, tools = "", promptTokens, sentAtMs } = prompt;
    let key = fingerprint(tools);
    let shared = 0;
    let sharedTokens = 0;
    const last = this.#last?.tools === prompt.tools ? this.#last?.messages : undefined;
    this.#last = prompt;
    let isAsLast = true;
    for (let at = 0; at < messages.length; at++) {
      const sent = messages[at]!;
      isAsLast &&= sent === last?.[at];
      if (!isAsLast) {
        const withRole = extended(key, sent.role.charCodeAt(0));
        this.#lastKeys[at] = extended(withRole, fingerprint(textWithName(sent)));
      }
      key = this.#lastKeys[at]!;
      if (this.#newer.size === STARTS) [this.#older, this.#newer] = [this.#newer, new Starts()];
      const slot = this.#newer.slotOf(key);
      const isKnown = this.#newer.keys[slot] === key || this.#store(key, slot);
      const isFresh = sentAtMs === undefined || this.#touch(slot, sentAtMs);
      if (isKnown && isFresh) {
        shared = at + 1;
        sharedTokens = this.#newer.tokens[slot]!;
      }
      // Templates move tools about, so with them a whole prompt's count is not that of a start.
      if (at === messages.length - 1 && tools === "") this.#newer.tokens[slot] = promptTokens ?? 0;
    }
    if (shared === 0) return 0;
    return Math.min(sharedTokens || (prompt.tokensOfFirst(shared) ?? NaN), promptTokens ?? NaN);
  }

  /** Puts a start in the newer table, and says whether the older had it. */
  #store(key: number, slot: number): boolean {
    const newer = this.#newer;
    const older = this.#older;
    newer.keys[slot] = key;
    newer.size++;
    const old = older?.slotOf(key) ?? 0;
    if (older?.keys[old] !== key) return false;
    newer.tokens[slot] = older.tokens[old]!;
    newer.spells[slot] = older.spells[old];
    return true;
  }

  /**
   * Notes a use, and says whether another was near enough in time. That one may be the later of the
   * two, since an export can list its newest conversation first: either way, one of them is cached.
   */
  #touch(slot: number, atMs: number): boolean {
    const newest = this.#newer.spells[slot];
    for (let spell = newest, age = 1; spell; spell = spell.earlier, age++) {
      if (atMs >= spell.fromMs - this.#lifeMs && atMs <= spell.untilMs + this.#lifeMs) {
        spell.fromMs = Math.min(spell.fromMs, atMs);
        spell.untilMs = Math.max(spell.untilMs, atMs);
        return true;
      }
      if (age === MOST_SPELLS - 1) spell.earlier = undefined;
    }
    this.#newer.spells[slot] = { fromMs: atMs, untilMs: atMs, earlier: newest };
    return false;
  }
}
