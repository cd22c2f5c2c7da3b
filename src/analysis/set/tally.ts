// Adds up the figures of a set's conversations, whether they are being played or read from a file.
import type { Listing } from "../../core/run/run.ts";
import type { Figures, PlayFigures, Skipped } from "../../core/set.ts";
import { UNKNOWN_BILL } from "../biller.ts";
import type { Bill, Cost } from "../biller.ts";
import { total } from "../result.ts";
import type { Tariff } from "../tariff.ts";
import { SavingTally } from "./saving.ts";
import type { Saving } from "./saving.ts";

export interface Checks {
  /** Checked turns and asks. */
  asks: number;
  /** Those that were sent their facts. */
  factsSent: number;
  /** Those that a model got right from the facts. null when no model answered any. */
  remembered: number | null;
}

/** A figure is null when it is unknown, as it is when the mode failed in any conversation. */
export interface ModeTotals extends Checks {
  mode: string;
  requests: number;
  totalPromptTokens: number | null;
  /** The mean and the 95th percentile of a conversation's total. */
  meanPromptTokens: number | null;
  p95PromptTokens: number | null;
  /** null without prices. */
  cost: Cost | null;
  longestRepeatTokens?: Bill["longestRepeatTokens"];
  /** null for `all` itself, and when `all` was not played. */
  saving: Saving | null;
  /** Asks are counted apart: they are in neither the requests nor the total. */
  askPromptTokens: number | null;
  /** The place of the first conversation in which a check was not sent its facts. */
  firstUnsent: string | null;
  groups: (Checks & { group: string })[];
  failed: (NonNullable<PlayFigures["failed"]> & { where: string })[];
  /** The places of the conversations in which the formula check failed. */
  failedFormula: string[];
}

export interface SetTotals {
  conversations: number;
  skipped: Skipped[];
  modes: ModeTotals[];
  uncounted: Record<string, number>;
  standIns: number;
  usesTools: boolean;
  /** Whether any request says when it was sent. */
  hasTimes: boolean;
  longestPromptTokens: number;
}

/** A set that has been played, or read from its saved file. */
export interface PlayedSet extends Pick<
  Listing,
  "name" | "file" | "status" | "startedAt" | "server" | "settings"
> {
  sampledFrom?: number;
  tariff?: Tariff;
  totals: SetTotals;
}

export class SetTally {
  conversations = 0;
  readonly #skipped: Skipped[] = [];
  readonly #modes: ModeTally[];
  readonly #placeOfAll: number;
  readonly #uncounted = new Map<string, number>();
  readonly #seen = { standIns: 0, usesTools: false, hasTimes: false, longestPromptTokens: 0 };

  constructor(modes: string[]) {
    this.#modes = modes.map((mode) => new ModeTally(mode));
    this.#placeOfAll = modes.indexOf("all");
  }

  /** `allTokens` is what the conversation came to under `all`, if that is not among its plays. */
  add(added: Figures | Skipped, allTokens?: number | null): void {
    if ("why" in added) return void this.#skipped.push({ where: added.where, why: added.why });
    const { where, plays, uncounted = {}, standIns = 0 } = added;
    this.conversations++;
    const seen = this.#seen;
    seen.standIns += standIns;
    seen.usesTools ||= !!added.usesTools;
    seen.hasTimes ||= !!added.hasTimes;
    for (const play of plays)
      seen.longestPromptTokens = Math.max(seen.longestPromptTokens, play.longestPromptTokens);
    for (const [kind, many] of Object.entries(uncounted)) raise(this.#uncounted, kind, many);
    const all = plays[this.#placeOfAll];
    this.#modes.forEach((mode, at) => {
      mode.add(where, plays[at]!);
      const before = all ? all.promptTokens : allTokens;
      if (before === undefined || plays[at] === all) return;
      mode.saving.add(before ?? NaN, plays[at]!.promptTokens ?? NaN);
    });
  }

  /** With prices, there is a bill for each mode. */
  totals(bills: Bill[] = []): SetTotals {
    return {
      conversations: this.conversations,
      skipped: this.#skipped,
      modes: this.#modes.map((mode, at) => mode.totals(this.conversations, bills[at])),
      uncounted: Object.fromEntries(this.#uncounted),
      ...this.#seen,
    };
  }
}

class ModeTally {
  readonly saving = new SavingTally();
  readonly #sums: ModeTotals;
  readonly #groups = new Map<string, Checks>();
  /** How many conversations came to each total. Totals repeat, so this stays small. */
  readonly #howMany = new Map<number, number>();

  constructor(mode: string) {
    this.#sums = {
      mode,
      requests: 0,
      totalPromptTokens: 0,
      meanPromptTokens: null,
      p95PromptTokens: null,
      ...noChecks(),
      cost: null,
      saving: null,
      askPromptTokens: 0,
      firstUnsent: null,
      groups: [],
      failed: [],
      failedFormula: [],
    };
  }

  add(where: string, play: PlayFigures): void {
    const sums = this.#sums;
    sums.requests += play.requests;
    sums.totalPromptTokens = total([sums.totalPromptTokens, play.promptTokens]);
    sums.askPromptTokens = total([sums.askPromptTokens, play.askPromptTokens]);
    if (play.promptTokens !== null) raise(this.#howMany, play.promptTokens, 1);
    if (play.failed) sums.failed.push({ where, ...play.failed });
    if (play.failedFormula) sums.failedFormula.push(where);
    for (const check of play.checks) {
      addCheck(sums, check);
      if (!check.factsSent) sums.firstUnsent ??= where;
      if (check.group === undefined) continue;
      if (!this.#groups.has(check.group)) this.#groups.set(check.group, noChecks());
      addCheck(this.#groups.get(check.group)!, check);
    }
  }

  totals(conversations: number, bill: Bill | undefined): ModeTotals {
    const tokens = conversations > 0 ? this.#sums.totalPromptTokens : null;
    return {
      ...this.#sums,
      ...(bill && tokens === null ? UNKNOWN_BILL : bill),
      meanPromptTokens: tokens === null ? null : tokens / conversations,
      p95PromptTokens: tokens === null ? null : this.#atRank(Math.ceil((95 * conversations) / 100)),
      saving: this.saving.result(),
      groups: [...this.#groups].map(([group, checks]) => ({ group, ...checks })),
    };
  }

  /** The total of the conversation that comes this far up, counting from the cheapest. */
  #atRank(rank: number): number {
    let passed = 0;
    const rising = [...this.#howMany].sort(([a], [b]) => a - b);
    return rising.find(([, many]) => (passed += many) >= rank)![0];
  }
}

function noChecks(): Checks {
  return { asks: 0, factsSent: 0, remembered: null };
}

function addCheck(sums: Checks, { factsSent, remembered }: PlayFigures["checks"][number]): void {
  sums.asks++;
  sums.factsSent += Number(factsSent);
  if (remembered !== undefined) sums.remembered = (sums.remembered ?? 0) + Number(remembered);
}

function raise<Key>(counts: Map<Key, number>, key: Key, by: number): void {
  counts.set(key, (counts.get(key) ?? 0) + by);
}
