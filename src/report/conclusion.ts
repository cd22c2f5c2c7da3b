import type { Entry } from "../analysis/comparison.ts";
import { figure, listed } from "../words.ts";
import { askedModel, percent } from "./comparison.ts";

/** One sentence: what each mode cost against `all`, and which kept the facts. */
export function conclusion(entries: Entry[]): string {
  const labels = (some: Entry[]): string => listed(some.map(({ label }) => label));
  const failed = entries.filter(({ check }) => check === "failed");
  const unknown = entries.filter(
    ({ check, costTokens }) => check !== "failed" && costTokens === null,
  );
  const sound = entries.filter((entry) => !failed.includes(entry) && !unknown.includes(entry));
  const wasAnswered = ({ repeats }: Entry): boolean =>
    repeats.every(({ turns }) =>
      turns.every((turn) => turn.factsSent === null || turn.reply !== ""),
    );
  const clauses = [
    costs(sound),
    unknown.length > 0 && `the cost under ${labels(unknown)} is unknown`,
    failed.length > 0 &&
      `the check failed under ${labels(failed)}, so no conclusion is drawn there`,
    facts(sound.filter((entry) => entry.recallTurns > 0 && wasAnswered(entry))),
  ];
  const sentence = clauses.filter(Boolean).join("; ");
  return `${sentence[0]?.toUpperCase()}${sentence.slice(1)}.`;
}

function costs(entries: Entry[]): string {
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

const OUTCOMES = [
  "kept",
  "sent",
  "partly kept",
  "partly sent",
  "sent but missed by the model",
  "dropped",
] as const;

function facts(entries: Entry[]): string {
  const outcomes = entries.map(outcomeOf);
  const parts = OUTCOMES.flatMap((wanted) => {
    const names = outcomes.filter(([outcome]) => outcome === wanted).map(([, name]) => name);
    return names.length > 0 ? [`${wanted} under ${listed(names)}`] : [];
  });
  const last = parts.pop();
  return last ? `the facts were ${parts.length > 0 ? `${parts.join(", ")}, and ` : ""}${last}` : "";
}

/** With no model, all that is known is what was sent. */
function outcomeOf(entry: Entry): [(typeof OUTCOMES)[number], string] {
  const { label, factsSent, remembered, recallTurns } = entry;
  const [verb, hits] = askedModel(entry)
    ? (["kept", remembered] as const)
    : (["sent", factsSent] as const);
  if (hits === recallTurns) return [verb, label];
  if (hits > 0) return [`partly ${verb}`, `${label} (${hits} of ${recallTurns})`];
  if (factsSent === 0) return ["dropped", label];
  return factsSent === recallTurns
    ? ["sent but missed by the model", label]
    : ["partly sent", `${label} (none remembered)`];
}
