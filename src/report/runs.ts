import { compare } from "../analysis/comparison.ts";
import type { ComparedMode, Selection } from "../analysis/comparison.ts";
import type { Tariff } from "../analysis/cost.ts";
import type { Prediction } from "../analysis/prediction.ts";
import type { Run } from "../core/run/run.ts";
import { count, listed } from "../core/words.ts";
import { billBlocks, costColumns } from "./bill.ts";
import { comparisonColumns } from "./comparison.ts";
import { conclusion } from "./conclusion.ts";
import { caveats, judged, problemsOf, verdictsWithReplies } from "./findings.ts";
import { modeDetails } from "./mode-details.ts";
import { predictedBlocks } from "./predicted.ts";
import { heading, tabulate, text } from "./report.ts";
import type { Block, Report, Table } from "./report.ts";
import { setupBlocks } from "./setups.ts";
import { describeSource } from "./source.ts";
import { everyTurn } from "./turn-table.ts";

export interface RunsView {
  /** How much of each mode to show besides the comparison. */
  turns: "none" | "abridged" | "whole";
  tariff?: Tariff;
  /** Modes that were predicted and not played, and the command that would play them. */
  predicted?: { modes: Prediction[]; command: string };
}

/** The JSON report only ever gains fields, so this does not follow the saved runs' version. */
const JSON_VERSION = 1;

/** The report of `ravi`, `show` and `compare` alike, from saved runs alone. */
export function runsReport(selections: Selection[], view: RunsView): Report {
  const runs = [...new Set(selections.map(({ run }) => run))];
  const entries = compare(selections, view.tariff);
  const { modes: predicted = [], command = "" } = view.predicted ?? {};
  const titles = [
    ...new Set(
      runs.map(
        ({ scenario, overrides }) =>
          scenario.title + (overrides?.turns ? ` (first ${count(overrides.turns, "turn")})` : ""),
      ),
    ),
  ];

  return {
    source: [...new Set(runs.map(describeSource))],
    title: listed(titles),
    about: titles.length === 1 && view.turns !== "none" ? runs[0]!.scenario.about : undefined,
    details: view.turns === "none" ? [] : modeDetails(entries, view.turns === "abridged"),
    summary: [
      ...summarize(selections, entries, view),
      ...(entries[0] ? predictedBlocks(entries[0], predicted, command) : []),
    ],
    entries,
    csv: view.turns === "none" ? comparisonCsv(entries) : everyTurn(entries),
    json: {
      formatVersion: JSON_VERSION,
      status: runs.find(({ status }) => status !== "complete")?.status ?? "complete",
      runs: entries.flatMap(({ run, repeats }) =>
        repeats.map(({ turns, ...result }) => ({
          ...result,
          scenario: run.scenario.name,
          system: run.scenario.system,
          file: run.file,
          turns,
        })),
      ),
      predicted,
    },
  };
}

function summarize(selections: Selection[], entries: ComparedMode[], view: RunsView): Block[] {
  if (entries.length === 0) return [text("This run has no turns yet.")];
  const unplayed = selections.filter(
    ({ run, mode }) => !entries.some((e) => e.run === run && e.mode === mode),
  );
  const notes = [
    ...entries.flatMap(caveats),
    ...(unplayed.length ? [`Not run: ${listed(unplayed.map(({ mode }) => mode))}.`] : []),
    ...(entries.some(({ run }) => equalWrappers(run)) ? [EQUAL_WRAPPERS] : []),
    ...(entries.some(({ repeats }) => repeats.length > 1)
      ? ["Tokens are means over the repeats."]
      : []),
  ];
  const table = tabulate(entries, comparisonColumns(entries));
  const isAlone = entries.length === 1 && entries[0]!.repeats.length === 1 && view.turns !== "none";
  return [
    ...setupBlocks(entries),
    ...verdictsWithReplies(entries),
    heading(entries.length > 1 ? "Comparison" : "Result"),
    {
      kind: "table",
      ...table,
      bars: entries.length > 1 ? entries.map((e) => e.costTokens) : undefined,
    },
    ...(view.tariff ? billBlocks(entries, view.tariff) : []),
    ...(notes.length ? [text(notes.join("\n"), "aside")] : []),
    ...(isAlone ? [] : entries.flatMap(problemsOf).map((line) => text(line, "bad"))),
    text(conclusion(entries)),
  ];
}

const EQUAL_WRAPPERS =
  "The server refused a probe that opens on a reply, so sizes take the wrappers of a user message " +
  "and a reply as equal.";

function equalWrappers(run: Run): boolean {
  return run.quirks.has("refuses-opening-reply");
}

function comparisonCsv(entries: ComparedMode[]): Table {
  return tabulate(entries, [
    { name: "Provider", cell: ({ result }) => result.provider },
    { name: "Model", cell: ({ result }) => result.model },
    { name: "Replay", cell: ({ result }) => String(result.replay) },
    { name: "Temperature", cell: ({ result }) => result.temperature ?? "default" },
    { name: "System", cell: ({ run }) => run.scenario.system },
    ...comparisonColumns(entries),
    ...(entries[0]?.result.cost ? costColumns(entries) : []),
    {
      name: "Checked replies",
      cell: (entry) => checkedReplies(entry).join("\n"),
      shown: entries.some((entry) => checkedReplies(entry).length > 0),
    },
  ]);
}

function checkedReplies({ repeats }: ComparedMode): string[] {
  const turns = repeats.flatMap((result) => judged(result.turns));
  return turns.map(({ turn, recall, reply }) => `Turn ${turn}, ${recall}: ${reply}`);
}
