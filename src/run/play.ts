import { message } from "../message.ts";
import { hasCheck } from "../scenario/scenario.ts";
import type { Turn } from "../scenario/scenario.ts";
import type { Journal } from "../store/journal.ts";
import { turnEntry, usesReplyLines } from "../store/run.ts";
import type { Play, Run } from "../store/run.ts";
import { Histories, storedReply } from "../store/transcript.ts";
import { takeTurn } from "./turn.ts";
import type { TurnSetup } from "./turn.ts";

/** 30 tokens on Llama 3: what `scripted` stores for a turn that has no `reply` line. */
export const STAND_IN = Array(30).fill("reply").join(" ");

/** The turn loop. All of the "memory" is `history`; the model never sees more than is sent. */
export async function playScenario(
  journal: Journal,
  play: Play,
  setup: Omit<TurnSetup, "maxReply">,
  beforeTurn: (index: number) => Promise<boolean>,
): Promise<void> {
  const { run } = journal;
  const { system, facts, turns } = run.scenario;
  const histories = new Histories();

  for (const [index, turn] of turns.entries()) {
    const history = histories.of(turn);
    const next = message("user", turn.user);

    let record = play.turns[index]; // Already there when a run is resumed.
    if (!record || record.error) {
      if (!(await beforeTurn(index))) return;
      const maxReply = replyLimit(run, turn);
      record = await takeTurn({ system, facts, history, next }, { ...setup, maxReply });
      if (run.server.provider === "scripted" && turn.reply === undefined) record.standIn = STAND_IN;
      journal.add(turnEntry(run, play, index, record));
      if (record.error) return;
    }
    history.push(next, message("assistant", storedReply(run, turn, record)));
  }
}

/** When the history takes the `reply` lines, a model's words matter only where they are checked. */
export function replyLimit(run: Run, turn: Turn): number | null {
  const writes = run.server.provider !== "scripted" && (!usesReplyLines(run) || hasCheck(turn));
  return writes ? run.settings.maxReply : null;
}
