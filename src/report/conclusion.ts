import type { ComparedMode } from "../analysis/comparison.ts";
import { figure, listed } from "../core/words.ts";
import { costOf } from "./bill.ts";
import { askedModel, percent } from "./comparison.ts";

/** One sentence: what each mode cost against `all`, and which kept the facts. */
export function conclusion(entries: ComparedMode[]): string {
  const labels = (some: ComparedMode[]): string => listed(some.map(({ label }) => label));
  const failed = entries.filter(({ check }) => check === "failed");
  const unknown = entries.filter(
    ({ check, costTokens }) => check !== "failed" && costTokens === null,
  );
  const sound = entries.filter((entry) => !failed.includes(entry) && !unknown.includes(entry));
  const checked = sound.filter(({ answeredThemAll }) => answeredThemAll);
  const unsaid = checked.flatMap(({ result }) =>
    result.turns.flatMap(({ neverSaid }) => neverSaid),
  );
  const clauses = [
    costs(sound),
    money(sound),
    unknown.length > 0 && `the cost under ${labels(unknown)} is unknown`,
    failed.length > 0 &&
      `the check failed under ${labels(failed)}, so no conclusion is drawn there`,
    unsaid.length > 0 &&
      `${listed([...new Set(unsaid)], "and also")} was never said, so no window could send it`,
    facts(checked.filter(({ recallTurns, neverSaid }) => recallTurns > neverSaid)),
  ];
  const sentence = clauses.filter(Boolean).join("; ");
  return `${sentence[0]?.toUpperCase()}${sentence.slice(1)}.`;
}

function costs(entries: ComparedMode[]): string {
  const [all, another] = entries.filter(({ mode }) => mode === "all");
  const others = entries.filter((entry) => entry !== all);
  if (all && !another && others.length > 0 && others.every(({ shareOfAll }) => shareOfAll)) {
    const shares = others.map(
      (e, at) => `${e.label} ${at === 0 ? "cost " : ""}${percent(e.shareOfAll!)}`,
    );
    return `against ${all.label} (${figure(all.costTokens!)} tokens), ${listed(shares)}`;
  }
  const totals = entries.map((e) => `${figure(e.costTokens!)} tokens under ${e.label}`);
  return totals.length > 0 ? `the conversation cost ${listed(totals)}` : "";
}

/** Prices can change the order, since replies and cached tokens have prices of their own. */
function money(entries: ComparedMode[]): string {
  const bills = entries.map((entry) => ({
    label: entry.label,
    cost: costOf(entry, "withCache") ?? NaN,
  }));
  if (bills.length < 2 || bills.some(({ cost }) => Number.isNaN(cost))) return "";
  const order = bills.toSorted((a, b) => a.cost - b.cost).map(({ label }) => label);
  return `in money, from the cheapest, the order is ${listed(order)}`;
}

const OUTCOMES = [
  "kept",
  "sent",
  "partly kept",
  "partly sent",
  "sent, with an unclear reply,",
  "sent but missed by the model",
  "dropped",
] as const;

function facts(entries: ComparedMode[]): string {
  const outcomes = entries.map(outcomeOf);
  const parts = OUTCOMES.flatMap((wanted) => {
    const names = outcomes.filter(([outcome]) => outcome === wanted).map(([, name]) => name);
    return names.length > 0 ? [`${wanted} under ${listed(names)}`] : [];
  });
  const last = parts.pop();
  return last ? `the facts were ${parts.length > 0 ? `${parts.join(", ")}, and ` : ""}${last}` : "";
}

/** With no model, all that is known is what was sent. */
function outcomeOf(entry: ComparedMode): [(typeof OUTCOMES)[number], string] {
  const { label, factsSent, remembered, unclear } = entry;
  const recallTurns = entry.recallTurns - entry.neverSaid;
  const [verb, hits] = askedModel(entry)
    ? (["kept", remembered] as const)
    : (["sent", factsSent] as const);
  if (hits === recallTurns) return [verb, label];
  if (hits > 0) return [`partly ${verb}`, `${label} (${hits} of ${recallTurns})`];
  if (factsSent === 0) return ["dropped", label];
  if (factsSent < recallTurns) return ["partly sent", `${label} (none remembered)`];
  return [unclear > 0 ? "sent, with an unclear reply," : "sent but missed by the model", label];
}
