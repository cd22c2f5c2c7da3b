// Puts saved runs side by side, with whatever can be predicted from the replies that `all` got.
import { compare, everyMode } from "../analysis/comparison.ts";
import type { ComparedMode, Comparison, Selection } from "../analysis/comparison.ts";
import type { Tariff } from "../analysis/tariff.ts";
import { diagnose, exactMatches } from "../analysis/program/diagnosis.ts";
import type { Diagnosis } from "../analysis/program/diagnosis.ts";
import { analysePlay } from "../analysis/result.ts";
import { WATCHED } from "../core/defaults.ts";
import { modesUsed, usesReplyLines } from "../core/run/run.ts";
import type { Run } from "../core/run/run.ts";
import type { Sizes } from "../core/run/sizes.ts";
import { noSizes } from "../core/run/sizes.ts";
import { modesToPredict, whatIf, whyNotPredictable } from "./what-if.ts";
import type { Measurer } from "./what-if.ts";

export async function compareRuns(selections: Selection[], tariff?: Tariff): Promise<Comparison> {
  const modes = compare(selections, tariff);
  const unplayed = selections.filter(
    (one) =>
      one.run.modes.includes(one.mode) &&
      !modes.some(({ run, mode }) => run === one.run && mode === one.mode),
  );
  const comparison: Comparison = { modes, predicted: [], unpredicted: [], unplayed, tariff };

  for (const watched of modes.filter(({ run }) => run.kind === "watch")) {
    const asked = selections.flatMap(({ run, mode }) =>
      run === watched.run && mode !== WATCHED ? mode : [],
    );
    await explainWatched(watched, asked, comparison);
  }
  for (const all of modes.filter(isYardstick)) await predictFromAll(all, comparison);
  return comparison;
}

/** Diagnoses a watched program, and predicts the modes that were `asked` for, or else the usual ones. */
async function explainWatched(
  watched: ComparedMode,
  asked: string[],
  { modes, predicted, unpredicted, tariff }: Comparison,
): Promise<void> {
  const diagnosis = await addDiagnosis(watched);
  const usual = modes.length > 1 ? [] : worthPredicting(watched.run, diagnosis);
  for (const name of asked.length > 0 ? asked : usual) {
    const made = whyNotPredictable(name, watched.run) ?? (await predict(watched, name, tariff));
    if (typeof made !== "string") predicted.push(made);
    else if (asked.length > 0) unpredicted.push(`${name} is not predicted. ${made}`);
  }
}

/** Predicts, on the replies that `all` got, the modes beside it, or the scenario's if it is alone. */
async function predictFromAll(
  all: ComparedMode,
  { modes, predicted, tariff }: Comparison,
): Promise<void> {
  const peers = modes.filter(({ setup }) => setup === all.setup);
  // A mode that the run did play is never shown as a prediction in its place.
  const isAlone = modes.length === 1 && all.run.modes.length === 1;
  if (!isAlone && peers.length === 1) return;
  const base = { ...all, run: { ...all.run, sizes: pooledSizes(peers) } };
  for (const name of modesToPredict({ ...all.run, modes: peers.map(({ mode }) => mode) })) {
    const prediction = await predict(base, name, tariff);
    if (typeof prediction === "string") continue;
    if (isAlone) predicted.push(prediction);
    else peers.find(({ mode }) => mode === name)!.onAllsReplies = prediction;
  }
}

/** A program without faults takes the textbook formula of the mode that it works as. */
async function addDiagnosis(watched: ComparedMode): Promise<Diagnosis> {
  const { run, play, result } = watched;
  const diagnosis = (watched.diagnosis = await diagnose(run));
  const [mode] = exactMatches(diagnosis);
  if (mode && diagnosis.faults.length === 0) {
    const { textbook, textbookTokens } = analysePlay(run, { ...play, mode });
    Object.assign(result, { textbook, textbookTokens });
  }
  return diagnosis;
}

/**
 * Nothing is predicted for a program with faults, which should be mended first, or for one that
 * sends text of its own, which no prediction would include.
 */
function worthPredicting({ scenario }: Run, diagnosis: Diagnosis): string[] {
  const matches = exactMatches(diagnosis);
  return diagnosis.faults.length > 0 || diagnosis.addsMessages || diagnosis.pastesHistory
    ? []
    : scenario.modes.filter((name) => !matches.includes(name));
}

/** Plays the mode `name` on the replies that `on` got. A string says why that cannot be done. */
export async function predict(
  on: ComparedMode,
  name: string,
  tariff?: Tariff,
  measurer?: Measurer,
): Promise<ComparedMode | string> {
  if (!usesReplyLines(on.run) && !on.result.complete)
    return "A prediction needs a run that got to its end.";
  const imagined = await whatIf(on.run, on.play, name, measurer);
  const { turns } = imagined.plays[0]!;
  const error = turns.at(-1)?.error;
  if (error)
    return `On turn ${turns.length}, ${error.failure === "overflow" ? "the context window overflows: " : ""}${error.message}.`;
  const prediction = compare(everyMode(imagined), tariff)[0]!;
  // Beside a watched program, a share is of that program's cost.
  const isBasis = on.diagnosis ? on.check !== "failed" && on.costTokens : isYardstick(on);
  const shareOfAll = isBasis ? prediction.costTokens! / on.costTokens! : null;
  const label = `${on.setup} ${name}`.trim();
  return { ...prediction, isPredicted: true, setup: on.setup, label, shareOfAll };
}

/** Whether it is `all` throughout, with one total that can be trusted: repeats must agree on it. */
function isYardstick({ play, repeats, check, promptTokens }: ComparedMode): boolean {
  const agree = repeats.every((one) => one.complete && one.totalPromptTokens === promptTokens);
  return modesUsed(play).join() === "all" && check !== "failed" && !!promptTokens && agree;
}

/** Runs with one setup have one model, so what any of them measured holds for all. */
function pooledSizes(peers: ComparedMode[]): Sizes {
  const pooled = noSizes();
  for (const { sizes } of new Set(peers.map(({ run }) => run))) {
    for (const role of Object.keys(pooled) as (keyof Sizes)[]) {
      for (const [text, tokens] of sizes[role]) pooled[role].set(text, tokens);
    }
  }
  return pooled;
}
