// Many programs log each request on a line, so every line repeats the chat so far:
//   [u1]       [u1, a1, u2]       [u1, a1, u2, a2, u3]       as it is sent
//   [u1, a1]   [u1, a1, u2, a2]   [u1, a1, u2, a2, u3, a3]   once it is answered
// Each row is one conversation of three requests, and its last line holds them all.
import { extended, fingerprint } from "../../core/fingerprint.ts";
import type { Message } from "../../core/message.ts";
import { lacksReply, withoutAsks } from "../../core/scenario.ts";
import type { Turn } from "../../core/scenario.ts";
import type { Found, RequestLine } from "./found.ts";

/** How many characters may wait for a later line. It is little until a file proves to need it. */
const MOST_HELD = { atFirst: 2_000_000, inRequestLog: 50_000_000 };

/** Leaves out each line whose conversation a later line carries on, and passes on its times. */
export function* withoutEarlierRequests(all: Iterable<Found>): Generator<Found> {
  const joiner = new Joiner();
  for (const found of all) {
    joiner.add(found);
    yield* joiner.release();
  }
  yield* joiner.release(true);
}

class Joiner {
  readonly #held = new Held();
  /** From each line that may be a whole conversation to the line that seems to carry it on. */
  readonly #doubtful = new Map<RequestLine, RequestLine>();
  /** How many lines have had several requests, carried on another line, or given no time. */
  #longer = 0;
  #carriedOn = 0;
  #untimed = 0;
  #hasJoined = false;

  add(found: Found): void {
    if (!isLine(found)) return this.#held.add(found, []);
    if (found.timeMs === undefined) this.#untimed++;
    // Keys take a pass over all of a line's text, so they wait until another line opens as it does.
    const opening = fingerprint(found.scenario.turns[0]!.user);
    const awaitingKeys = extended(opening, 1);
    if (!this.#held.has(opening)) {
      if (requestsOf(found).length > 1) this.#longer++;
      return this.#held.add(found, [opening, awaitingKeys]);
    }
    const first = this.#held.claim(awaitingKeys);
    if (first) this.#held.open(first, [opening, ...keysOf(first, requestKeysOf(first).at(-1)!)]);

    const [last, previous] = requestKeysOf(found).reverse();
    this.#held.add(found, [opening, ...keysOf(found, last!)]);
    if (found.hasReplyBeside && this.#replaceFailed(asFailed(last!), found)) return;
    if (!previous) return;

    this.#longer++;
    const resent = this.#held.claim(previous.withReply);
    const earlier = resent ?? this.#held.claim(previous.prompt);
    if (!earlier) return;
    this.#carriedOn++;
    const isSure = lacksReply(requestsOf(earlier).at(-1)!) || resent?.hasReplyBeside;
    if (isSure) this.#join(earlier, found);
    else this.#doubtful.set(earlier, found);
  }

  /** Gives what can wait no longer, in the order of the file. */
  *release(isEnd = false): Generator<Found> {
    const held = this.#held;
    const isDue = (): boolean =>
      isEnd || held.characters > MOST_HELD[this.#hasJoined ? "inRequestLog" : "atFirst"];
    if ((this.#hasJoined || isDue()) && this.#looksLikeRequestLog()) {
      for (const [earlier, later] of this.#doubtful) this.#join(earlier, later);
    }
    for (let oldest; (oldest = held.oldest()) && (!isLine(oldest) || isDue());) {
      held.remove(oldest);
      yield isLine(oldest) ? this.#finished(oldest) : oldest;
    }
  }

  /**
   * A list that ends with its reply may be a whole conversation, which another in a dataset happens
   * to open with. In a log of requests, though, most longer lines carry on an earlier one. A dataset
   * of single questions with a few follow-ups can look the same, but it gives no times.
   */
  #looksLikeRequestLog(): boolean {
    const carriedOn = this.#carriedOn;
    return carriedOn >= 2 && 2 * carriedOn > this.#longer && 3 * carriedOn >= this.#untimed;
  }

  /** Says whether there were any failed tries. The request keeps the time of the one that worked. */
  #replaceFailed(key: number, answered: RequestLine): boolean {
    let tries = 0;
    for (let failed; (failed = this.#held.claim(key)); tries++) {
      giveTime(answered);
      this.#join(failed, answered);
    }
    return tries > 0;
  }

  #join(earlier: RequestLine, later: RequestLine): void {
    this.#held.remove(earlier);
    this.#doubtful.delete(earlier);
    this.#hasJoined = true;
    giveTime(earlier);
    requestsOf(earlier).forEach(({ timeMs }, at) => {
      if (timeMs !== undefined) later.scenario.turns[at]!.timeMs ??= timeMs;
    });
  }

  #finished(line: RequestLine): Found {
    this.#doubtful.delete(line);
    // The time beside a whole conversation does not say when each of its requests was made.
    if (line.hasReplyBeside || this.#hasJoined || this.#longer === 0) giveTime(line);
    const { where, scenario, uncounted } = line;
    return { where, scenario, uncounted };
  }
}

/** What has been read but not passed on yet, in the order of the file. */
class Held {
  characters = 0;
  readonly #all = new Map<Found, { characters: number; keys: number[] }>();
  /** One iterator is kept, because a new one would step over every deleted entry again. */
  readonly #inOrder = this.#all.keys();
  #oldest: Found | undefined;
  /** The lines that no other has carried on yet, under each of their keys. */
  readonly #open = new Map<number, Set<Found>>();

  add(found: Found, keys: number[]): void {
    const characters = charactersIn(found);
    this.#all.set(found, { characters, keys });
    this.characters += characters;
    this.open(found, keys);
  }

  has(key: number): boolean {
    return this.#open.has(key);
  }

  /** Lets a line be claimed by any of these keys. */
  open(found: Found, keys: number[]): void {
    this.#all.get(found)!.keys = keys;
    for (const key of keys) this.#open.set(key, (this.#open.get(key) ?? new Set()).add(found));
  }

  oldest(): Found | undefined {
    if (this.#all.size > 0) this.#oldest ??= this.#inOrder.next().value;
    return this.#oldest;
  }

  remove(found: Found): void {
    this.#close(found);
    this.characters -= this.#all.get(found)!.characters;
    this.#all.delete(found);
    if (found === this.#oldest) this.#oldest = undefined;
  }

  /** Gives the oldest line that has this key. A line is given only once. */
  claim(key: number): RequestLine | undefined {
    const [line] = this.#open.get(key) ?? [];
    if (line) this.#close(line);
    return line as RequestLine | undefined;
  }

  #close(found: Found): void {
    for (const key of this.#all.get(found)!.keys) {
      const alike = this.#open.get(key);
      if (alike?.delete(found) && alike.size === 0) this.#open.delete(key);
    }
  }
}

function isLine(found: Found): found is RequestLine {
  return "hasReplyBeside" in found;
}

function requestsOf({ scenario }: RequestLine): Turn[] {
  return withoutAsks(scenario.turns);
}

function giveTime(line: RequestLine): void {
  if (line.timeMs !== undefined) requestsOf(line).at(-1)!.timeMs ??= line.timeMs;
}

interface RequestKeys {
  prompt: number;
  withReply: number;
}

/** The keys by which a later line can carry this one on. `last` is its last request. */
function keysOf(line: RequestLine, last: RequestKeys): number[] {
  // A line with asks ends its conversation, since joining it to a later line would lose them.
  if (line.scenario.turns.at(-1)!.isAsk) return [];
  // In a log that holds replies, a request that got none and was then sent again had failed.
  if (lacksReply(requestsOf(line).at(-1)!)) return [last.withReply, last.prompt, asFailed(last)];
  // A program may edit a reply before it resends it, so one that stands apart need not match.
  return line.hasReplyBeside ? [last.withReply, last.prompt] : [last.withReply];
}

function asFailed({ prompt }: RequestKeys): number {
  return extended(prompt, 1);
}

/**
 * For each request, a number that stands for all that it sent, and one for that and its reply. The
 * second leaves out the arguments of calls, which a program may respace when it resends them.
 */
function requestKeysOf(line: RequestLine): RequestKeys[] {
  const { system, systemParts, greeting } = line.scenario;
  let key = 0;
  const addText = (text?: string): void => {
    key = extended(key, text === undefined ? 0 : fingerprint(text));
  };
  const addMessages = (messages: readonly Message[] = []): void => {
    for (const { role, name, content } of messages) [role, name, content].forEach(addText);
  };

  addText(system);
  [systemParts, greeting].forEach(addMessages);
  return requestsOf(line).map(({ before, user, userName, after, reply, replyName, calls }) => {
    addMessages(before);
    [user, userName].forEach(addText);
    addMessages(after);
    const prompt = key;
    addText(reply);
    for (const call of calls ?? []) addText(call.function.name);
    const withReply = key;
    addText(replyName);
    for (const call of calls ?? []) [call.id, call.function.arguments].forEach(addText);
    return { prompt, withReply };
  });
}

/** Roughly what these take in memory, beside the text that is counted. */
const OVERHEAD = { item: 200, tool: 1_000, conversation: 1_500 };

function charactersIn(found: Found): number {
  if ("why" in found) return OVERHEAD.item;
  const { system, tools = [], turns } = found.scenario;
  let characters = OVERHEAD.conversation + system.length + OVERHEAD.tool * tools.length;
  for (const { before = [], user, after = [], reply = "", calls = [] } of turns) {
    characters += OVERHEAD.item + user.length + reply.length;
    for (const { content } of before.concat(after)) characters += content.length;
    for (const call of calls) characters += call.function.arguments.length;
  }
  return characters;
}
