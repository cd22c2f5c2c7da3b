// The answer in a sentence or two: what resending everything cost, and what each mode kept for less.
import type { ComparedMode } from "../analysis/comparison.ts";
import { turnsAndAsks } from "../analysis/result.ts";
import { figure, listed } from "../core/words.ts";
import { costOf } from "./bill.ts";
import { askedModel, percent } from "./comparison.ts";
import { programVerdict } from "./program.ts";

const MOST_NAMED = 4;

export function conclusion(modes: ComparedMode[]): string {
  const [first, second] = modes;
  if (first?.diagnosis && !second) return programVerdict(first, first.diagnosis);
  const labels = (some: ComparedMode[]): string => listed(some.map(({ label }) => label));
  const failed = modes.filter(({ check }) => check === "failed");
  const passed = modes.filter(({ check }) => check !== "failed");
  const unknown = passed.filter(({ costTokens }) => costTokens === null);
  const sound = passed.filter(({ costTokens }) => costTokens !== null);
  const answered = sound.filter(({ answeredThemAll }) => answeredThemAll);
  const tested = answered.filter(({ recallTurns, neverSaid }) => recallTurns > neverSaid);
  const unsaid = answered.flatMap(({ result }) =>
    turnsAndAsks(result).flatMap(({ neverSaid }) => neverSaid),
  );

  const [all, another] = sound.filter(({ mode }) => mode === "all");
  const hasShares = all?.label === "all" && !another && sound.every(({ shareOfAll }) => shareOfAll);
  const shares = new Shares(hasShares ? sound.filter((mode) => mode !== all) : []);
  const sentences = [
    hasShares ? `Resending everything cost ${figure(all.costTokens!)} tokens` : costs(sound),
    ...(hasShares && tested.length > MOST_NAMED && tested.includes(all)
      ? theBest(all, tested, shares)
      : [facts(tested, shares), shares.rest()]),
    money(sound),
    unknown.length > 0 && `The cost under ${labels(unknown)} is unknown`,
    failed.length > 0 &&
      `The check failed under ${labels(failed)}, so no conclusion is drawn there`,
    unsaid.length > 0 &&
      `${listed([...new Set(unsaid)], "and also")} was never said, so no window could send it`,
  ];
  return sentences.flatMap((sentence) => (sentence ? `${sentence}.` : [])).join(" ");
}

/** With many modes, only `all` and the best of the others are named. */
function theBest(all: ComparedMode, modes: ComparedMode[], shares: Shares): string[] {
  const fairShare = (mode: ComparedMode): number => (mode.onAllsReplies ?? mode).shareOfAll!;
  const best = modes
    .filter((mode) => mode !== all)
    .toSorted((a, b) => scoreOf(b).hits - scoreOf(a).hits || fairShare(a) - fairShare(b))[0]!;
  const { verb, hits, checks } = scoreOf(all);
  const other = scoreOf(best);
  if (all.recallTurns === 1 && hits + other.hits === 2) {
    return [
      `The cheapest other mode in which the facts were ${verb} was ${best.label}, at ${shares.of(best)}`,
    ];
  }
  return [
    `With it, the facts were ${verb} in ${hits} of ${checks} ${all.recallTurns === 1 ? "check" : "checks"}`,
    other.hits === 0
      ? `In no other mode were any ${verb}`
      : `The best of the others was ${best.label}, with ${other.hits} of ${other.checks} for ${shares.of(best)}`,
  ];
}

/** With no model, all that is known is what was sent. */
function scoreOf(mode: ComparedMode): {
  verb: "remembered" | "sent";
  hits: number;
  checks: number;
} {
  const checks = (askedModel(mode) ? mode.replyChecks : mode.recallTurns) - mode.neverSaid;
  return askedModel(mode)
    ? { verb: "remembered", hits: mode.remembered, checks }
    : { verb: "sent", hits: mode.factsSent, checks };
}

function costs(modes: ComparedMode[]): string {
  const totals = modes.map(
    ({ label, costTokens }) => `${figure(costTokens!)} tokens under ${label}`,
  );
  return totals.length > 0 ? `The conversation cost ${listed(totals)}` : "";
}

/** Says each mode's share of `all` once, wherever the mode is first named. */
class Shares {
  readonly #unsaid: Set<ComparedMode>;
  readonly #arePredicted: boolean;
  #isFirst = true;

  constructor(modes: ComparedMode[]) {
    this.#unsaid = new Set(modes);
    this.#arePredicted = modes.some(({ onAllsReplies }) => onAllsReplies);
  }

  /** A live total also depends on how much the model wrote, so one on the same replies is fairer. */
  of(mode: ComparedMode): string {
    if (!this.#unsaid.delete(mode)) return "";
    const fair = mode.onAllsReplies?.shareOfAll;
    const ofWhat = this.#isFirst ? " of that cost" : "";
    const basis = fair
      ? this.#isFirst && ", predicted on the same replies"
      : this.#arePredicted && " on its own replies";
    this.#isFirst = false;
    return percent(fair ?? mode.shareOfAll!) + ofWhat + (basis || "");
  }

  rest(): string {
    const parts = [...this.#unsaid].map((mode) => `${mode.label} came to ${this.of(mode)}`);
    return parts.length > 0 ? `By comparison, ${listed(parts)}` : "";
  }
}

/** Prices can change the order, since replies and cached tokens have prices of their own. */
function money(modes: ComparedMode[]): string {
  const billOf = (mode: ComparedMode): number | null => costOf(mode, "withCache");
  if (modes.length < 2 || modes.some((mode) => billOf(mode) === null)) return "";
  const order = modes.toSorted((a, b) => billOf(a)! - billOf(b)!).map(({ label }) => label);
  const basis = modes.some(({ onAllsReplies }) => onAllsReplies) ? ", each on its own replies" : "";
  return `In money${basis}, from the cheapest, the order is ${listed(order)}`;
}

const OUTCOMES = [
  "remembered",
  "sent",
  "partly remembered",
  "partly sent",
  "sent, with an unclear reply,",
  "sent but missed by the model",
  "dropped",
] as const;

function facts(modes: ComparedMode[], shares: Shares): string {
  const parts = OUTCOMES.flatMap((wanted) => {
    const names = modes.flatMap((mode) => {
      const [outcome, detail] = outcomeOf(mode);
      if (outcome !== wanted) return [];
      const notes = [detail, shares.of(mode)].filter(Boolean).join(", for ");
      return mode.label + (notes && ` (${notes})`);
    });
    return names.length > 0 ? [`${wanted} under ${listed(names)}`] : [];
  });
  const last = parts.pop();
  return last ? `The facts were ${parts.length > 0 ? `${parts.join(", ")}, and ` : ""}${last}` : "";
}

function outcomeOf(mode: ComparedMode): [(typeof OUTCOMES)[number], detail?: string] {
  const { factsSent, unclear } = mode;
  const { verb, hits, checks } = scoreOf(mode);
  if (hits === checks) return [verb];
  if (hits > 0) return [`partly ${verb}`, `${hits} of ${checks}`];
  if (factsSent === 0) return ["dropped"];
  if (factsSent < checks) return ["partly sent", "none remembered"];
  return [unclear > 0 ? "sent, with an unclear reply," : "sent but missed by the model"];
}
