// One turn's question, and a line of what the model answered under each mode.
import { longest } from "../../analysis/comparison.ts";
import type { ComparedMode } from "../../analysis/comparison.ts";
import { turnsAndAsks } from "../../analysis/result.ts";
import { excerpt } from "../../core/words.ts";
import { cutNote, turnName } from "../dialogue.ts";
import { quoteFromFacts } from "../quotes.ts";
import { recordedTurn } from "../recorded.ts";
import type { Block } from "../report.ts";

type Length = "one line" | "whole";

/** The turn to look at first, from 1: the last check on which the modes differ, or the last turn. */
export function tellingTurn(modes: ComparedMode[]): number {
  const turns = turnsAndAsks(longest(modes));
  const checked = turns.filter(({ factsSent }) => factsSent !== null);
  const differing = checked.findLast(({ turn, factsSent }) =>
    modes.some(({ result }) => turnsAndAsks(result)[turn - 1]?.factsSent === !factsSent),
  );
  return (differing ?? checked.at(-1) ?? turns.at(-1)!).turn;
}

export function repliesToOneTurn(
  modes: ComparedMode[],
  recorded: ComparedMode[],
  length: Length = "one line",
): Block[] {
  // Runs of different scenarios, or of different lengths, each have a question of their own.
  const groups = new Map<string, { turn: number; modes: ComparedMode[] }>();
  for (const mode of modes) {
    const turn = tellingTurn(modes.filter(({ setup }) => setup === mode.setup));
    const key = `${turn} ${mode.run.scenario.turns[turn - 1]!.user}`;
    groups.set(key, { turn, modes: [...(groups.get(key)?.modes ?? []), mode] });
  }
  return [...groups.values()].flatMap(({ turn, modes }) =>
    repliesTo(turn, modes, recorded, length),
  );
}

function repliesTo(
  turn: number,
  modes: ComparedMode[],
  recorded: ComparedMode[],
  length: Length,
): Block[] {
  const scripted = modes[0]!.run.scenario.turns[turn - 1]!;
  const { user, recall = [] } = scripted;
  // Recorded replies are never mixed with live ones, since the caption speaks for every row.
  const lender = modes.some(({ run }) => run.server.writesReplies) ? [] : recorded;
  const isRecorded = modes.some((mode) => recordedTurn(mode, turn, lender));
  const noReply = isRecorded ? "(no reply was recorded)" : "";
  const rows = modes.flatMap((mode) => {
    const own = turnsAndAsks(mode.result)[turn - 1];
    if (!own || (own.factsSent === null && own.reply === null)) return [];
    const { reply, recall: verdict, cutBy } = recordedTurn(mode, turn, lender) ?? own;
    const sent = own.neverSaid.length > 0 ? "never said" : own.factsSent ? "sent" : "not sent";
    const words =
      reply === null
        ? noReply
        : length === "whole"
          ? reply
          : `"${quoteFromFacts(reply, recall, user)}"`;
    const said = verdict === "unclear" && cutBy ? `${cutNote(cutBy)} ${words}` : words;
    return [[mode.label, own.factsSent === null ? "" : sent, verdict ?? "", said]];
  });
  if (rows.length === 0) return [];

  const whose = isRecorded
    ? ` (${recorded[0]!.run.server.model.split(":")[0]}, recorded)`
    : modes.some(({ repeats }) => repeats.length > 1)
      ? " (first repeat)"
      : "";
  const isUsed = (at: number): boolean => rows.some((row) => row[at] !== "");
  const trimmed = rows.map((row) => row.filter((_, at) => isUsed(at)));
  const name = turnName(scripted, turn);
  const caption = `${name}: "${excerpt(user, length === "whole" ? 500 : 76 - whose.length - name.length)}"${whose}`;
  return [{ kind: "dialogue", caption, rows: trimmed, oneLineEach: true }];
}
