// Looks for the modes that are worth choosing between. Many are tried on a few conversations, the
// best of them on the whole set, and then sizes in between. Every figure that it returns comes from
// playing the whole set, just as a run of that mode would.
import {
  choose,
  EVERY_FACT,
  frontierOf,
  priceOf,
  spread,
  withoutCaveats,
} from "../analysis/frontier.ts";
import type { Sweep } from "../analysis/frontier.ts";
import type { ModeTotals, SetTotals } from "../analysis/set/tally.ts";
import {
  extentOf,
  finalists,
  firstTries,
  isPlainWindow,
  nextTries,
  remediesToTry,
  shortened,
  triesWithoutChecks,
} from "../analysis/sweep.ts";
import type { Extent } from "../analysis/sweep.ts";
import { needsFacts } from "../core/scenario.ts";
import type { Member } from "../core/set.ts";
import { count } from "../core/words.ts";
import { buildMode } from "../modes/build.ts";
import { parseMode } from "../modes/names.ts";
import { playSet } from "./play-set.ts";
import type { SetSetup } from "./play-set.ts";

export interface SweepSetup extends Omit<SetSetup, "members" | "modes" | "onFigures"> {
  /** Gives the conversations from their start, each time that it is called. */
  read(): SetSetup["members"];
  minFacts: number;
}

/** The first tries are played on conversations that have about this many turns in all. */
const TRIAL_TURNS = 400;
/** A larger set is not played again for a size that could save only this share of the cost. */
const LEAST_GAIN = 0.1;

export async function sweep(setup: SweepSetup): Promise<Sweep> {
  const { minFacts } = setup;
  const { few, isWhole, hasChecks, ...holds } = await survey(setup);
  const remedies = remediesToTry(holds);
  const whole = new Trials(setup, setup.read);
  const trial = isWhole ? whole : new Trials(setup, () => few);
  await trial.play([]);

  if (!hasChecks) {
    await whole.play(triesWithoutChecks(trial.typical, remedies));
  } else {
    await trial.play(firstTries(trial.longest, remedies));
    await trial.play(shortened(spread(frontierOf(trial.modes), 6), remedies));
    // A mode with a caveat may be of no use to the reader, so the best without one is sought too.
    const pools = [trial.modes, withoutCaveats(trial.modes, minFacts)];
    await whole.play(pools.flatMap((pool) => finalists(pool, minFacts)));
    const toBeat = (): number => {
      const { recommended } = choose(withoutCaveats(whole.modes, minFacts), minFacts);
      return recommended ? priceOf(recommended)! * (isWhole ? 1 : 1 - LEAST_GAIN) : Infinity;
    };
    await whole.narrow(() => nextTries(whole.modes, whole.longest, minFacts, toBeat()));
    // One scenario also gets the very smallest plain window that holds all of its facts.
    if (whole.totals.conversations === 1) {
      await whole.play(["last2"]);
      const plain = (): ModeTotals[] => whole.modes.filter(isPlainWindow);
      await whole.narrow(() => nextTries(plain(), whole.longest, EVERY_FACT, Infinity));
    }
  }
  const tried = new Set([...trial.modes, ...whole.modes].map(({ mode }) => mode)).size;
  return { ...whole.totals, modes: whole.modes, ...choose(whole.modes, minFacts), minFacts, tried };
}

/** The modes that have been played on some conversations. The first two are `none` and `all`. */
class Trials {
  readonly modes: ModeTotals[] = [];
  totals!: SetTotals;
  typical!: Extent;
  readonly longest: Extent = { messages: 1, promptTokens: 1, bareTokens: Infinity };
  /** `all` is the slowest mode to play, so it is played once, and its tokens are kept. */
  readonly #allTokens: (number | null)[] = [];
  readonly #setup: SweepSetup;
  readonly #read: SweepSetup["read"];

  constructor(setup: SweepSetup, read: SweepSetup["read"]) {
    this.#setup = setup;
    this.#read = read;
  }

  /** Plays those that are new, and says whether there were any. */
  async play(wanted: string[]): Promise<boolean> {
    const isFirst = this.modes.length === 0;
    const names = new Set(["none", "all", ...wanted]);
    for (const { mode } of this.modes) names.delete(mode);
    if (names.size === 0) return false;

    const { ui } = this.#setup;
    const trying = `Trying ${count(names.size, isFirst ? "mode" : "more mode")}`;
    const totals = await playSet({
      ...this.#setup,
      members: this.#read(),
      modes: [...names].map((name) => buildMode(parseMode(name))),
      allTokens: this.#allTokens,
      ui: ui && { ...ui, progress: (text) => ui.progress(`${trying}: ${text}`) },
      onFigures: (figures) => {
        if (!isFirst || "why" in figures) return;
        const [none, all] = figures.plays;
        this.#allTokens.push(all!.promptTokens);
        this.#stretch(extentOf(1, all!.requests, none!.promptTokens, all!.promptTokens));
      },
    });
    this.modes.push(...totals.modes);
    if (isFirst) {
      const [none, all] = totals.modes;
      const tokens = [none!.totalPromptTokens, all!.totalPromptTokens] as const;
      this.totals = totals;
      this.typical = extentOf(totals.conversations, all!.requests, ...tokens);
    }
    return true;
  }

  async narrow(next: () => string[]): Promise<void> {
    while (await this.play(next()));
  }

  #stretch({ messages, promptTokens, bareTokens }: Extent): void {
    const { longest } = this;
    longest.messages = Math.max(longest.messages, messages);
    longest.promptTokens = Math.max(longest.promptTokens, promptTokens);
    longest.bareTokens = Math.min(longest.bareTokens, bareTokens);
  }
}

interface Survey {
  /** Evenly spread over the set, or over those of its conversations that have checks. */
  few: Member[];
  isWhole: boolean;
  hasChecks: boolean;
  hasFacts: boolean;
  hasCalls: boolean;
}

/** Reads the set once, and counts no tokens. */
async function survey({ read, ui, signal }: SweepSetup): Promise<Survey> {
  const found = { few: [] as Member[], hasChecks: false, hasFacts: true, hasCalls: false };
  let [members, eligible, stride] = [0, 0, 1];
  for await (const member of read()) {
    signal?.throwIfAborted();
    if ("why" in member) continue;
    members++;
    ui?.progress(`${count(members, "conversation")} read`);
    const { turns, facts } = member.scenario;
    const isChecked = turns.some(needsFacts);
    if (isChecked && !found.hasChecks) [found.few, eligible, stride] = [[], 0, 1];
    found.hasChecks ||= isChecked;
    found.hasFacts &&= facts !== "";
    found.hasCalls ||= turns.some(({ calls }) => calls);
    if (isChecked !== found.hasChecks || eligible++ % stride !== 0) continue;

    found.few.push(member);
    const held = found.few.reduce((sum, { scenario }) => sum + scenario.turns.length, 0);
    if (held > TRIAL_TURNS && found.few.length > 1) {
      found.few = found.few.filter((_, at) => at % 2 === 0);
      stride *= 2;
    }
  }
  const few = found.few.map(openingOf);
  const isWhole = few.length === members && few.every((member, at) => member === found.few[at]);
  return { ...found, few, isWhole };
}

/** A conversation too long for a trial gives its first turns, as far as its first check at least. */
function openingOf(member: Member): Member {
  const { scenario } = member;
  const length = Math.max(TRIAL_TURNS, scenario.turns.findIndex(needsFacts) + 1);
  if (scenario.turns.length <= length) return member;
  return { ...member, scenario: { ...scenario, turns: scenario.turns.slice(0, length) } };
}
