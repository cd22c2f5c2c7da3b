// Many programs log each request on a line, so every line repeats the chat so far:
//   [u1]       [u1, a1, u2]       [u1, a1, u2, a2, u3]       as it is sent
//   [u1, a1]   [u1, a1, u2, a2]   [u1, a1, u2, a2, u3, a3]   once it is answered
// Each row is one conversation of three requests, and its last line holds them all.
import { lacksReply, withoutAsks } from "../../core/scenario.ts";
import type { Scenario, Turn } from "../../core/scenario.ts";
import type { Found, Line } from "./found.ts";

/** How many characters may wait for a later line. It is little until a file proves to need it. */
const MOST_HELD = { atFirst: 2_000_000, inRequestLog: 50_000_000 };

/** Leaves out each line whose conversation a later line carries on, and passes on its times. */
export function* withoutEarlierRequests(all: Iterable<Found | Line>): Generator<Found> {
  const joiner = new Joiner();
  for (const found of all) {
    joiner.add(found);
    yield* joiner.release();
  }
  yield* joiner.release(true);
}

/**
 * A list that ends with its reply may be a whole conversation, which another in a dataset happens
 * to open with. There that is rare, while in a log of requests it is the rule. So such lines are
 * joined only once most of the file's longer lines have turned out to carry on an earlier one.
 */
class Joiner {
  readonly #held = new Held();
  /** From each line that may be a whole conversation to the line that seems to carry it on. */
  readonly #doubtful = new Map<Line, Line>();
  /** How many lines have had several requests, and how many of those carried on another. */
  #longer = 0;
  #carriedOn = 0;
  #isRequestLog = false;
  #hasJoined = false;

  add(found: Found | Line): void {
    this.#held.add(found);
    if (!isLine(found) || requestsOf(found).length === 1) return;
    this.#longer++;
    const earlier = this.#held.claimRequestBefore(found);
    if (!earlier) return;
    this.#carriedOn++;
    if (isSurelyBefore(earlier, found) || this.#isRequestLog) this.#join(earlier, found);
    else this.#doubtful.set(earlier, found);
  }

  /** Gives what can wait no longer, in the order of the file. */
  *release(isEnd = false): Generator<Found> {
    const held = this.#held;
    const isDue = (): boolean =>
      isEnd || held.characters > MOST_HELD[this.#hasJoined ? "inRequestLog" : "atFirst"];
    if (isDue()) this.#settleDoubts();
    for (const oldest of held.inOrder.keys()) {
      if (isLine(oldest) && !isDue()) break;
      held.remove(oldest);
      yield isLine(oldest) ? this.#finished(oldest) : oldest;
    }
  }

  #settleDoubts(): void {
    if (this.#carriedOn < 2 || 2 * this.#carriedOn <= this.#longer) return;
    this.#isRequestLog = true;
    for (const [earlier, later] of this.#doubtful) this.#join(earlier, later);
    this.#doubtful.clear();
  }

  #join(earlier: Line, later: Line): void {
    this.#held.remove(earlier);
    this.#hasJoined = true;
    giveTime(earlier);
    requestsOf(earlier).forEach(({ timeMs }, at) => {
      if (timeMs !== undefined) later.scenario.turns[at]!.timeMs ??= timeMs;
    });
  }

  #finished(line: Line): Found {
    this.#doubtful.delete(line);
    // The time beside a whole conversation does not say when each of its requests was made.
    if (line.hasReplyBeside || this.#hasJoined || this.#longer === 0) giveTime(line);
    const { where, scenario, uncounted } = line;
    return { where, scenario, uncounted };
  }
}

class Held {
  /** Each with its size in characters. */
  readonly inOrder = new Map<Found, number>();
  characters = 0;
  /** The lines that no other has carried on yet. */
  readonly #open = new Map<string, Set<Line>>();

  add(found: Found | Line): void {
    const characters = charactersIn(found);
    this.inOrder.set(found, characters);
    this.characters += characters;
    if (!isLine(found)) return;
    for (const key of keysOf(found))
      this.#open.set(key, (this.#open.get(key) ?? new Set()).add(found));
  }

  remove(found: Found | Line): void {
    this.characters -= this.inOrder.get(found)!;
    this.inOrder.delete(found);
    if (isLine(found)) this.#close(found);
  }

  /** Finds the line that has all but the last request of `later`. Each is found only once. */
  claimRequestBefore(later: Line): Line | undefined {
    const answered = requestsOf(later).slice(0, -1);
    let prompt: string | undefined;
    for (const turns of [answered, unanswered(answered)]) {
      for (const line of this.#open.get(roughKey(turns)) ?? []) {
        if (line.scenario.system !== later.scenario.system) continue;
        prompt ??= promptOf(later.scenario, turns.length);
        if (promptOf(line.scenario, turns.length) !== prompt) continue;
        this.#close(line);
        return line;
      }
    }
    return undefined;
  }

  #close(line: Line): void {
    for (const key of keysOf(line)) {
      const alike = this.#open.get(key);
      if (alike?.delete(line) && alike.size === 0) this.#open.delete(key);
    }
  }
}

/** A written scenario may lack its replies, and still be whole. */
function isLine(found: Found | Line): found is Line {
  return "hasReplyBeside" in found;
}

function requestsOf({ scenario }: Line): Turn[] {
  return withoutAsks(scenario.turns);
}

function giveTime(line: Line): void {
  if (line.timeMs !== undefined) requestsOf(line).at(-1)!.timeMs ??= line.timeMs;
}

/** Whether the pair alone shows it, with no need to know what the rest of the file is like. */
function isSurelyBefore(earlier: Line, later: Line): boolean {
  const turns = requestsOf(earlier);
  if (lacksReply(turns.at(-1)!)) return true;
  return earlier.hasReplyBeside && roughKey(turns) === roughKey(requestsOf(later).slice(0, -1));
}

/** A program may edit a reply before it resends it, so one that stands apart need not match. */
function keysOf(line: Line): string[] {
  const turns = requestsOf(line);
  return (line.hasReplyBeside ? [turns, unanswered(turns)] : [turns]).map(roughKey);
}

function unanswered(turns: Turn[]): Turn[] {
  return turns.with(-1, { user: turns.at(-1)!.user });
}

/**
 * Comparing whole prompts is slow, so only those that share this are compared. It has the last
 * reply, but not the arguments of its calls, which a program may write differently when it resends them.
 */
function roughKey(turns: Turn[]): string {
  const { user, reply, calls } = turns.at(-1)!;
  const called = calls?.map((call) => call.function.name);
  return `${turns.length} ${turns[0]!.user} ${user} ${reply} ${called?.join()}`;
}

/** What the request of turn `count` sends, but for a plain system text. */
function promptOf({ systemParts, greeting, turns }: Scenario, count: number): string {
  const arrived = turns
    .slice(0, count)
    .map(({ before, user, userName, after }) => [before, user, userName, after]);
  const replies = turns
    .slice(0, count - 1)
    .map(({ reply, replyName, calls }) => [reply, replyName, calls]);
  return JSON.stringify([systemParts, greeting, arrived, replies]);
}

/** Roughly what these take in memory, beside the text that is counted. */
const OVERHEAD = { item: 200, tool: 1_000 };

function charactersIn(found: Found): number {
  if ("why" in found) return OVERHEAD.item;
  const { system, tools = [], turns } = found.scenario;
  let characters = system.length + OVERHEAD.tool * tools.length;
  for (const { before = [], user, after = [], reply = "", calls = [] } of turns) {
    characters += OVERHEAD.item + user.length + reply.length;
    for (const { content } of before.concat(after)) characters += content.length;
    for (const call of calls) characters += call.function.arguments.length;
  }
  return characters;
}
