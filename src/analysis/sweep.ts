import { message } from "../core/message.ts";
import type { Message } from "../core/message.ts";
import { Sessions } from "../core/run/session.ts";
import { STAND_IN } from "../core/scenario.ts";
import type { Scenario } from "../core/scenario.ts";
import { lastMention } from "./recall/match.ts";
import { unmentioned } from "./recall/verdict.ts";

export interface SweptWindow {
  mode: string;
  predictedTokens: number;
  /** Of the turns with a `recall` check, how many would be sent their facts. */
  factsSent: number;
}

export interface Sweep {
  recallTurns: number;
  windows: SweptWindow[];
  /** The cheapest window that sends every fact, if there are facts and one does. */
  cheapest: SweptWindow | null;
}

interface PricedTurn {
  /** `tokensBefore[k]` is the size of this session's first k messages. */
  tokensBefore: number[];
  at: number;
  /** How many earlier messages a window must reach back over to hold this turn's facts. */
  reach: number | undefined;
}

/**
 * Prices every window size. Calling each mode on each turn would take time in the cube of the
 * turns; a window is a run of neighbours, so its price is the difference of two running totals.
 */
export function sweep(scenario: Scenario, size: (message: Message) => number): Sweep {
  const system = message("system", scenario.system);
  const s = size(system);
  const sessions = new Sessions();
  const totals = new Map<Message[], number[]>();
  const turns: PricedTurn[] = [];

  for (const turn of scenario.turns) {
    const session = sessions.of(turn);
    const stored = session.history;
    const tokensBefore = totals.get(stored) ?? [0];
    totals.set(stored, tokensBefore);
    const at = stored.length;
    const next = message("user", turn.user);
    const needed = turn.recall && unmentioned(turn.recall, [system, next]);
    const reach = needed && Math.max(0, ...needed.map((item) => reachFor(item, stored)));
    turns.push({ tokensBefore, at, reach });
    const exchange = [next, message("assistant", turn.reply ?? STAND_IN)];
    session.store(exchange);
    for (const added of exchange) tokensBefore.push(tokensBefore.at(-1)! + size(added));
  }

  const longest = Math.max(...turns.map(({ at }) => at));
  const windows = Array.from({ length: longest + 1 }, (_, kept): SweptWindow => {
    const window = { mode: windowName(kept, longest), predictedTokens: 0, factsSent: 0 };
    for (const { tokensBefore, at, reach = Infinity } of turns) {
      window.predictedTokens += s + tokensBefore[at + 1]! - tokensBefore[Math.max(0, at - kept)]!;
      if (reach <= kept) window.factsSent++;
    }
    return window;
  });
  const recallTurns = turns.filter(({ reach }) => reach !== undefined).length;
  const cheapest = windows.find(({ factsSent }) => recallTurns > 0 && factsSent === recallTurns);
  return { recallTurns, windows, cheapest: cheapest ?? null };
}

function reachFor(item: string[], history: Message[]): number {
  const at = lastMention(history, item);
  return at < 0 ? Infinity : history.length - at;
}

/** Keeping 3 earlier messages is last4. Keeping 4 is last5, which is also pairs2. */
function windowName(kept: number, longest: number): string {
  if (kept === longest) return "all";
  if (kept === 0) return "none";
  return kept % 2 === 0 ? `pairs${kept / 2}` : `last${kept + 1}`;
}
