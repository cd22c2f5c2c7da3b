import type { Role } from "../message.ts";
import type { Scenario } from "../scenario/scenario.ts";
import type { Entry, Header, Quirk, Status, TurnRecord } from "./format.ts";

/** One pass through the scenario: one mode, one repeat. */
export interface Play {
  mode: string;
  repeat: number;
  turns: TurnRecord[];
}

/** Measured sizes in tokens, by role and text. null means that the probe got no count. */
export type Sizes = Record<Role, Map<string, number | null>>;

export interface Run extends Header {
  /** Where the run is saved. */
  file: string;
  status: Status;
  scenario: Scenario;
  plays: Play[];
  sizes: Sizes;
  quirks: Set<Quirk>;
}

export function emptyRun(header: Header, scenario: Scenario, file: string): Run {
  const repeats = Array.from({ length: header.settings.repeat }, (_, index) => index + 1);
  return {
    ...header,
    file,
    status: "unfinished",
    scenario: { ...scenario, turns: [...scenario.turns] },
    plays: header.modes.flatMap((mode) => repeats.map((repeat) => ({ mode, repeat, turns: [] }))),
    sizes: { system: new Map(), user: new Map(), assistant: new Map() },
    quirks: new Set(),
  };
}

/** A running experiment and a file being read both build their Run through this one function. */
export function applyEntry(run: Run, entry: Entry): void {
  if (entry.type === "size") run.sizes[entry.role].set(entry.content, entry.tokens);
  if (entry.type === "quirk") run.quirks.add(entry.quirk);
  if (entry.type === "resume") run.status = "unfinished";
  if (entry.type === "end") run.status = entry.status;
  if (entry.type !== "turn") return;

  if (entry.typed) run.scenario.turns[entry.turn] = { user: entry.typed.user };
  const turns = run.plays[entry.play]?.turns;
  if (!turns || entry.turn > turns.length || !run.scenario.turns[entry.turn]) {
    throw new Error("the turn before it is missing");
  }
  const before = turns[entry.turn - 1];
  turns[entry.turn] = { system: before?.system ?? "", request: before?.request, ...entry };
}

export function turnEntry(run: Run, play: Play, turn: number, record: TurnRecord): Entry {
  const before = play.turns[turn - 1];
  const { system, request, ...rest } = record;
  return {
    type: "turn",
    play: run.plays.indexOf(play),
    turn,
    ...(system !== (before?.system ?? "") && { system }),
    ...rest,
    ...(request && JSON.stringify(request) !== JSON.stringify(before?.request) && { request }),
  };
}

export function isWhole({ plays, scenario }: Run): boolean {
  return plays.every(({ turns }) => turns.length === scenario.turns.length && !turns.at(-1)?.error);
}

/** A chat can switch modes as it goes. */
export function modesUsed({ mode, turns }: Play): string[] {
  return [...new Set(turns.map(({ typed }) => typed?.mode ?? mode))];
}

/** Whether the history takes the scenario's `reply` lines, so that all modes share a transcript. */
export function usesReplyLines({ server, settings }: Header): boolean {
  return settings.replay || server.provider === "scripted";
}
