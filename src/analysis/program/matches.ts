// Finds the built-in modes that would have sent what a watched program sent. Each candidate is
// handed the rebuilt history of every turn, and what it picks is compared with the request.
import { message, sameMessage, splitSystem } from "../../core/message.ts";
import type { Message } from "../../core/message.ts";
import type { Run } from "../../core/run/run.ts";
import { sizeIn } from "../../core/run/sizes.ts";
import type { PlayedTurn } from "../../core/run/transcript.ts";
import { buildMode } from "../../modes/build.ts";
import type { Conversation, Helpers } from "../../modes/mode.ts";
import { parseMode } from "../../modes/names.ts";
import { REMEDIES, WINDOWS } from "../../modes/table.ts";
import type { WindowRow } from "../../modes/table.ts";

/** One window with one set of remedies, and each N at which it fits. */
export interface Match {
  names: string[];
  /** Whether it dropped nothing, so that any larger N would fit as well. */
  isOpenEnded: boolean;
}

/** An N at which no window drops anything. */
const BOUNDLESS = 100_000_000;

/**
 * Only the conversation's own messages are compared, since a program may have any system text,
 * and open each request with fixed messages.
 * Remedies are tried only if no window fits without them.
 */
export async function matchesOf(
  run: Run,
  turns: PlayedTurn[],
  fixedMessages: number,
): Promise<Match[]> {
  // The turns with the most history tell modes apart soonest.
  const telling = turns
    .map((turn) => ({ ...turn, sent: () => turn.sent().slice(fixedMessages) }))
    .sort((a, b) => b.messagesBefore - a.messagesBefore);
  const pinning = REMEDIES.filter(({ pins }) => pins !== undefined).map(({ name }) => `+${name}`);
  for (const remedies of ["", ...pinning, pinning.join("")]) {
    const matches: Match[] = [];
    for (const window of WINDOWS) matches.push(await matchOf(window, remedies, run, telling));
    const found = matches.filter(({ names }) => names.length > 0);
    const nOf = ({ names }: Match): number => parseMode(names[0]!).window.n;
    if (found.length > 0) return found.sort((a, b) => nOf(a) - nOf(b));
  }
  return [];
}

async function matchOf(
  window: WindowRow,
  remedies: string,
  run: Run,
  turns: PlayedTurn[],
): Promise<Match> {
  const nameAt = (n: number): string => window.name + (window.parameter ? n : "") + remedies;
  const fitsAt = (n: number): Promise<boolean> => fits(nameAt(n), run, turns);
  if (!window.parameter) return { names: (await fitsAt(0)) ? [nameAt(0)] : [], isOpenEnded: false };
  const isOpenEnded = await fitsAt(BOUNDLESS);
  const fitting: number[] = [];

  if (window.needs === "sizes") {
    // A larger budget may send less, as under halveN. But a window only ever compares prompts with
    // its budget, so the budgets that fit form one unbroken range, whose ends we look for.
    const first = await leastBudget(window.parameter.least, remedies, run, turns);
    if (await fitsAt(first)) {
      const end = isOpenEnded ? first + 1 : await firstFrom(first, async (n) => !(await fitsAt(n)));
      for (let n = first; n < end; n++) fitting.push(n);
    }
  } else {
    // A window that counts messages or exchanges cannot be wider than the longest request.
    const most = Math.max(...turns.map(({ sources }) => sources().length));
    for (let n = window.parameter.least; n <= most && !(isOpenEnded && fitting.length > 0); n++) {
      if (await fitsAt(n)) fitting.push(n);
    }
  }
  return { names: fitting.map(nameAt), isOpenEnded };
}

/** The budget must be at least the size of the largest prompt in which any history was sent. */
async function leastBudget(
  least: number,
  remedies: string,
  run: Run,
  turns: PlayedTurn[],
): Promise<number> {
  const select = buildMode(parseMode(`none${remedies}`)).make();
  const tokensOf = (sized: Message): number => sizeIn(run.sizes, sized) ?? 0;
  const helpers = { size: async (sized: Message) => tokensOf(sized), summarize };
  let most = least;
  for (const turn of turns) {
    const bare = splitSystem(await select(conversationAt(run, turn), helpers));
    const real = besidesSystem(turn);
    if (real.length <= bare.rest.length) continue;
    const prompt = [message("system", bare.system), ...real];
    most = Math.max(
      most,
      prompt.reduce((sum, one) => sum + tokensOf(one), 0),
    );
  }
  return most;
}

/**
 * Finds the least number above `least` for which `holds` is true. It is usually close, so the steps
 * start small and double, and a binary search follows.
 */
async function firstFrom(least: number, holds: (n: number) => Promise<boolean>): Promise<number> {
  let [low, high] = [least, least + 1];
  while (high < BOUNDLESS && !(await holds(high))) [low, high] = [high, 2 * high - least];
  while (low + 1 < high) {
    const middle = Math.floor((low + high) / 2);
    if (await holds(middle)) high = middle;
    else low = middle;
  }
  return high;
}

/** A mode that needs a size which was not measured fits nothing. */
async function fits(name: string, run: Run, turns: PlayedTurn[]): Promise<boolean> {
  const select = buildMode(parseMode(name)).make();
  let isUnsized = false;
  const size: Helpers["size"] = async (sized) => {
    const tokens = sizeIn(run.sizes, sized);
    isUnsized ||= !tokens && sized.content !== "";
    return tokens ?? 0;
  };
  for (const turn of turns) {
    const picked = splitSystem(await select(conversationAt(run, turn), { size, summarize }));
    const real = besidesSystem(turn);
    if (isUnsized || (turn.system !== "" && turn.system !== picked.system)) return false;
    if (picked.rest.length !== real.length) return false;
    if (!picked.rest.every((one, at) => sameMessage(one, real[at]))) return false;
  }
  return true;
}

/** No mode that is tried asks for a summary. */
const summarize: Helpers["summarize"] = async () => "";

function conversationAt({ scenario }: Run, played: PlayedTurn): Conversation {
  const { turn, session, exchangesBefore, messagesBefore, arrived } = played;
  return {
    system: turn.system ?? scenario.system,
    facts: scenario.facts,
    exchanges: session.exchanges.slice(0, exchangesBefore),
    history: session.history.slice(0, messagesBefore),
    before: [],
    next: arrived[0]!,
    steps: [],
  };
}

function besidesSystem({ sent }: PlayedTurn): Message[] {
  return sent().filter(({ role }) => role !== "system");
}
