// A run in memory. It is built from entries, whether they are being played or read from a file.
import { hashOf } from "../hash.ts";
import { whyUnanswered } from "../reply.ts";
import { hasCheck } from "../scenario.ts";
import type { Scenario, Turn } from "../scenario.ts";
import { FORMAT_VERSION } from "./format.ts";
import type { Entry, Header, Quirk, Status, TurnRecord } from "./format.ts";
import { Numbering } from "./numbering.ts";
import { noSizes } from "./sizes.ts";
import type { Sizes } from "./sizes.ts";

/** One pass through the scenario: one mode, one repeat. */
export interface Play {
  mode: string;
  repeat: number;
  turns: TurnRecord[];
  /** By the name of the session. */
  numberings: Map<string | undefined, Numbering>;
}

/** What a saved run's first and last lines say of it. */
export interface Listing extends Header {
  /** Where the run is saved. */
  file: string;
  status: Status;
}

export interface Run extends Listing {
  scenario: Scenario;
  plays: Play[];
  sizes: Sizes;
  /** The counts of whole prompts, by their hash. */
  counts: Map<string, number>;
  quirks: Set<Quirk>;
  /** Every entry that the run was built from, other than its scenario. */
  entries: Entry[];
}

/** Whatever is observed is handed to a recorder, which adds it to its run and may also save it. */
export interface Recorder {
  readonly run: Run;
  add(entry: Entry): void;
}

export function inMemory(run: Run): Recorder {
  return { run, add: (entry) => applyEntry(run, entry) };
}

export type RunSetup = Pick<Header, "kind" | "modes" | "server" | "settings" | "overrides">;

export function newRun(setup: RunSetup, scenario: Scenario): Run {
  const { name, system } = scenario;
  const startedAt = new Date().toISOString();
  const header = { formatVersion: FORMAT_VERSION, name, startedAt, systemHash: hashOf(system) };
  return emptyRun({ ...header, ...setup }, scenario);
}

export function emptyRun(header: Header, scenario: Scenario, file = ""): Run {
  const repeats = Array.from({ length: header.settings.repeat }, (_, index) => index + 1);
  return {
    ...header,
    file,
    status: "unfinished",
    scenario: { ...scenario, turns: [...scenario.turns] },
    plays: header.modes.flatMap((mode) =>
      repeats.map((repeat) => ({ mode, repeat, turns: [], numberings: new Map() })),
    ),
    sizes: noSizes(),
    counts: new Map(),
    quirks: new Set(),
    entries: [],
  };
}

export function applyEntry(run: Run, entry: Entry): void {
  if (entry.type !== "scenario") run.entries.push(entry);
  if (entry.type === "size") run.sizes[entry.role].set(entry.content, entry.tokens);
  if (entry.type === "count") run.counts.set(entry.hash, entry.tokens);
  if (entry.type === "quirk") run.quirks.add(entry.quirk);
  if (entry.type === "resume") run.status = "unfinished";
  if (entry.type === "end") run.status = entry.status;
  if (entry.type !== "turn") return;

  const play = run.plays[entry.play];
  const turn = entry.typed ? { user: entry.typed.user } : run.scenario.turns[entry.turn];
  if (!play || !turn || entry.turn > play.turns.length) {
    throw new Error("the turn before it is missing");
  }
  for (const request of entry.requests) {
    if (request.purpose === "reply") numberingOf(play, turn).add(request.fresh);
    if (request.reply?.withoutTemperature) run.settings = { ...run.settings, temperature: null };
  }
  // A line of a chat that got no answer stays in the file, but is no part of the conversation.
  if (entry.typed && entry.error) return;
  run.scenario.turns[entry.turn] = turn;
  // A turn that is asked again takes the place of the old one, and of all that followed from it.
  if (entry.turn < play.turns.length) play.turns.length = entry.turn;
  play.turns.push(entry);
}

export function numberingOf({ numberings }: Play, { session }: Turn): Numbering {
  if (!numberings.has(session)) numberings.set(session, new Numbering());
  return numberings.get(session)!;
}

/** What went wrong with a turn. One whose history takes a `reply` line goes on without an answer. */
export function errorOf({ error, requests }: TurnRecord): TurnRecord["error"] {
  const reply = requests.at(-1)?.reply;
  const problem = error ?? (reply && whyUnanswered(reply));
  return problem && { failure: problem.failure, message: problem.message };
}

/** How many turns came before the first that got no answer. Resuming starts there. */
export function answeredTurns({ turns }: Play): number {
  const first = turns.findIndex(errorOf);
  return first < 0 ? turns.length : first;
}

/** Whether every play has reached the end of the scenario. */
export function isWhole({ plays, scenario }: Run): boolean {
  return plays.every(({ turns }) => turns.length === scenario.turns.length && !turns.at(-1)?.error);
}

/** Whether nothing is left to ask or to measure. */
export function isFinished({ status, plays }: Run): boolean {
  return status === "complete" && !plays.some(({ turns }) => turns.some(errorOf));
}

/** A chat can switch modes as it goes. */
export function modesUsed({ mode, turns }: Play): string[] {
  return [...new Set(turns.map(({ typed }) => typed?.mode ?? mode))];
}

/** Whether the history takes the scenario's `reply` lines, so that all modes share a transcript. */
export function usesReplyLines({ server, settings }: Header): boolean {
  return settings.replay || !server.writesReplies;
}

/** Whether the bill takes the size of a turn's `reply` line for what the model wrote. */
export function pricesReplyLines(run: Header): boolean {
  return usesReplyLines(run) || run.kind === "watch";
}

/** No tool is ever run, so a reply that calls one is the scenario's even when a model is live. */
export function takesReplyLine(run: Header, turn: Turn): boolean {
  return usesReplyLines(run) || turn.calls !== undefined;
}

/** When the history takes the `reply` lines, a model's words are wanted only where they are checked. */
export function replyLimit(run: Run, turn: Turn): number | null {
  const writes = run.server.writesReplies && (!takesReplyLine(run, turn) || hasCheck(turn));
  return writes ? run.settings.maxReply : null;
}
