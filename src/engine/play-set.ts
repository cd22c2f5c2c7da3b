// Plays a stream of conversations under each mode, and keeps only their figures.
import { Biller } from "../analysis/biller.ts";
import { addPlay } from "../analysis/cost.ts";
import { FILLER_REPLY } from "../analysis/exact.ts";
import { figuresOf } from "../analysis/set/figures.ts";
import { SetTally } from "../analysis/set/tally.ts";
import type { SetTotals } from "../analysis/set/tally.ts";
import type { Tariff } from "../analysis/tariff.ts";
import { ModeError } from "../core/errors.ts";
import { message, messagesOf, replyMessage } from "../core/message.ts";
import type { Message } from "../core/message.ts";
import type { ChatModel } from "../core/model.ts";
import type { Settings } from "../core/run/format.ts";
import { emptyRun, inMemory, newRun } from "../core/run/run.ts";
import type { Play, Run } from "../core/run/run.ts";
import { sizeIn } from "../core/run/sizes.ts";
import { transcript } from "../core/run/transcript.ts";
import type { Figures, Member, Skipped } from "../core/set.ts";
import type { Ui } from "../core/ui.ts";
import { count } from "../core/words.ts";
import type { NamedMode } from "../modes/mode.ts";
import { listeningFor } from "./interruption.ts";
import { Player } from "./play.ts";
import { Sizer } from "./sizer.ts";

export interface SetSetup {
  members: AsyncIterable<Member | Skipped> | Iterable<Member | Skipped>;
  modes: NamedMode[];
  model: ChatModel;
  settings: Settings;
  tariff?: Tariff;
  /** Each conversation's tokens under `all`, from an earlier play, to reckon the savings against. */
  allTokens?: (number | null)[];
  /** Plays one conversation under every mode. A model that only counts needs none. */
  play?(member: Member): Promise<Run>;
  /** How many conversations may be under way at once. */
  concurrency?: number;
  /** Is told each conversation's figures, in their order. */
  onFigures?(figures: Figures | Skipped): void;
  ui?: Ui;
  signal?: AbortSignal;
}

export async function playSet(setup: SetSetup): Promise<SetTotals> {
  const { members, modes, tariff, play = counting(setup), concurrency = 1, onFigures } = setup;
  const tally = new SetTally(modes.map(({ name }) => name));
  const billers = tariff ? modes.map(() => new Biller(tariff)) : [];
  // As in the bill of a single run, --conversations takes each session as one.
  let sessions = 0;

  // Conversations are added up in the order of the set, since a cache depends on what came before.
  const underWay: Promise<Skipped | (Member & { run: Run })>[] = [];
  async function addOldest(): Promise<void> {
    const done = await underWay.shift()!;
    if ("run" in done) sessions += new Set(done.scenario.turns.map((turn) => turn.session)).size;
    if ("run" in done) billers.forEach((biller, at) => addToBill(biller, done.run, at));
    const figures = "run" in done ? figuresOf(done, done.run) : done;
    tally.add(figures, setup.allTokens?.[tally.conversations]);
    onFigures?.(figures);
  }

  try {
    for await (const member of members) {
      const playing =
        "why" in member
          ? Promise.resolve(member)
          : play(member).then((run) => ({ ...member, run }));
      // A failure is thrown when its conversation is the oldest.
      playing.catch(() => {});
      if (underWay.push(playing) >= concurrency) await addOldest();
    }
    while (underWay.length > 0) await addOldest();
  } finally {
    await Promise.allSettled(underWay);
  }
  return tally.totals(billers.map((biller) => biller.bill(sessions)));
}

function addToBill(biller: Biller, run: Run, place: number): void {
  const turns = transcript(run, run.plays[place]!).filter(({ turn }) => !turn.isAsk);
  addPlay(biller, run, turns);
}

/** Plays conversations with no model: each is a run in memory, which is never saved. */
function counting(setup: SetSetup): (member: Member) => Promise<Run> {
  const { modes, model, settings, tariff, ui, signal } = setup;
  const { server, chat } = model;
  const listenForInterruption = listeningFor(signal);
  let first: Run | undefined;
  let system = "";
  let played = 0;

  return async ({ where, scenario }) => {
    // One header does for all, which saves hashing every system text.
    first ??= newRun(
      { kind: "experiment", modes: modes.map(({ name }) => name), server, settings },
      scenario,
    );
    const run = emptyRun(first, scenario);
    // Most share one system text. Looking up the very same string saves comparing it letter by letter.
    if (scenario.system !== system) system = scenario.system;
    run.scenario.system = system;
    const recorder = inMemory(run);
    const sizer = new Sizer(model, recorder);
    const size = async (sized: Message): Promise<number> =>
      model.size?.(sized, scenario.tools, scenario.systemParts) ?? sizer.size(sized);
    let hasSizedStored = false;
    for (const [at, play] of run.plays.entries()) {
      await listenForInterruption();
      const player = new Player({ recorder, play, mode: modes[at]!, chat, size });
      for (const turn of player.turnsLeft()) await player.takeTurn(turn);
      const error = play.turns.at(-1)?.error;
      if (error?.failure === "mode") throw new ModeError(`${where}: ${error.message}`);
      if (!tariff) continue;
      // The bill needs the size of each cached start, and of each reply. Every play that gets to
      // the end stores the same messages.
      const wanted = madeUpIn(play).concat(hasSizedStored ? [] : storedBy(player, run));
      for (const one of wanted) if (sizeIn(run.sizes, one) === undefined) await sizer.measure(one);
      hasSizedStored ||= !error;
    }
    ui?.progress(`${count(++played, "conversation")} played`);
    return run;
  };
}

/** The histories, and what prices a reply: its line without a name, and the filler. */
function storedBy({ sessions }: Player, { scenario: { turns } }: Run): Message[] {
  const used = new Set(turns.map((turn) => sessions.of(turn)));
  const namedTurns = turns.filter(({ replyName }) => replyName);
  const lines = namedTurns.map(({ reply = "", calls }) => replyMessage(reply, calls));
  return [FILLER_REPLY].concat(messagesOf([...used].map(({ history }) => history)), lines);
}

/** What a play sent that no history holds: its system texts, and messages of its mode's making. */
function madeUpIn({ turns }: Play): Message[] {
  const made: Message[] = [];
  let system: string | undefined;
  for (const { requests } of turns) {
    for (const request of requests) {
      if (request.purpose !== "reply") continue;
      if (request.system !== system) made.push(message("system", (system = request.system)));
      for (const source of request.fresh) if (typeof source !== "number") made.push(source);
    }
  }
  return made;
}
