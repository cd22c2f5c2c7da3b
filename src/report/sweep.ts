// The report on a sweep. Like a set's, it is made from figures and places alone.
import { bySimplicity, cheapestFirst, EVERY_FACT, reaches, spread } from "../analysis/frontier.ts";
import type { Sweep, Weighed } from "../analysis/frontier.ts";
import type { ModeTotals, PlayedSet } from "../analysis/set/tally.ts";
import { isPlainWindow } from "../analysis/sweep.ts";
import { baselineOf, choiceTable, hasChecks, priceLabel, verdictOf } from "./choice.ts";
import { wrap } from "./formats/wrap.ts";
import { aside, heading, tabulate, text, withProvider } from "./report.ts";
import type { Block, Report } from "./report.ts";
import { csvColumns } from "./set/columns.ts";
import { skippedBlocks } from "./set/report.ts";
import { billInBrief, billNotesOf, estimatesOf, leftOutOf, titleOf } from "./set/words.ts";
import { describeSource } from "./source.ts";

type About = Pick<PlayedSet, "name" | "server" | "settings" | "tariff" | "sampledFrom">;

/** A screen of 80 by 24, less a line for the shell's prompt. */
const [COLUMNS, LINES] = [80, 23];
/** The table's heading, its rule and the blank lines between the parts of the screen. */
const FRAME_LINES = 5;
const FEWEST_ROWS = 3;

const CHECKS_OUTSIDE_SAMPLE = "Any checks outside the sample were not played.";
const HOW_TO_ADD_CHECKS =
  'Give some conversations questions, as in "asks": [{"user": "Which room?", "recall": ["214"]}]. ' +
  "docs/choosing.md shows how.";

export function sweepReport(swept: Sweep, about: About, { isBrief }: { isBrief: boolean }): Report {
  const { name, server, tariff, sampledFrom } = about;
  const set: PlayedSet = { ...about, file: "", startedAt: "", status: "complete", totals: swept };
  const modes = cheapestFirst(swept.modes);
  const weighed: Weighed = { ...swept, tariff };
  const isChecked = hasChecks(weighed);
  const worthShowing = isChecked ? swept.frontier : distinct(modes);

  const title = titleOf(set, isBrief);
  const { headline, reasons } = verdictOf(weighed);
  const isPart = (sampledFrom ?? 0) > swept.conversations;
  const advice = [...(isPart ? [CHECKS_OUTSIDE_SAMPLE] : []), HOW_TO_ADD_CHECKS];
  const verdict = [headline, ...reasons, ...(isChecked ? [] : advice)].join(" ");
  const notes = [
    ...leftOutOf(swept),
    ...estimatesOf(set),
    ...(isBrief ? billInBrief(set) : billNotesOf(set)),
  ];

  // The line that says what the rows are is counted too.
  const linesLeft = LINES - FRAME_LINES - 1 - linesIn([title, ...notes, verdict]);
  const most = isBrief ? Math.max(FEWEST_ROWS, linesLeft) : Infinity;
  const rows = spread(worthShowing, most, swept.recommended ?? baselineOf(weighed));
  const hidden = worthShowing.length - rows.length;
  const which = isChecked
    ? `Of ${swept.tried} modes, nothing beats these on both cost and facts.`
    : "The sizes are ones that a typical conversation here outgrows.";
  const figures: Block[] = [
    { kind: "table", ...choiceTable(rows, weighed) },
    ...aside([hidden > 0 ? `${which} ${hidden} more: --details` : which, ...notes]),
  ];
  const details = isBrief ? [] : [...everyModeOf(weighed), ...skippedBlocks(swept)];
  const csv = tabulate(modes, [
    ...csvColumns(modes),
    { name: "On the frontier", cell: (mode) => (swept.frontier.includes(mode) ? "yes" : "no") },
    { name: "Recommended", cell: (mode) => (mode === swept.recommended ? "yes" : "no") },
  ]);
  return {
    source: isBrief ? [] : [describeSource(set)],
    title,
    details,
    summary: [...figures, text(verdict)],
    choice: { ...weighed, hasTimes: swept.hasTimes, below: figures },
    csv: withProvider(server.provider, csv),
    json: {
      provider: server.provider,
      scenario: name,
      ...swept,
      modes,
      ...plainWindows(swept.modes),
      sampledFrom: sampledFrom ?? null,
      server,
      tariff,
    },
  };
}

function linesIn(paragraphs: string[]): number {
  return wrap(paragraphs.join("\n"), COLUMNS).split("\n").length;
}

function everyModeOf(weighed: Weighed): Block[] {
  if (!hasChecks(weighed)) return [];
  const table = choiceTable(distinct(cheapestFirst(weighed.modes)), weighed);
  return [
    heading("Every mode that was played in full"),
    { kind: "table", caption: priceLabel(weighed), ...table },
  ];
}

/** Of modes that come to just the same, such as `pairs1` and `last3`, it keeps the first. */
function distinct(modes: ModeTotals[]): ModeTotals[] {
  const figuresOf = (mode?: ModeTotals): string =>
    [mode?.totalPromptTokens, mode?.factsSent, mode?.cost?.withCache].join();
  return modes.filter(
    (mode, at) => mode.mode === "all" || figuresOf(mode) !== figuresOf(modes[at - 1]),
  );
}

interface PlainWindow {
  mode: string;
  predictedTokens: number | null;
  factsSent: number;
}

/** The answer for an application that can do no more than keep its newest messages. */
function plainWindows(modes: ModeTotals[]): {
  recallTurns: number;
  windows: PlainWindow[];
  cheapest: PlainWindow | null;
} {
  const rising = modes
    .filter(isPlainWindow)
    .sort((a, b) => a.totalPromptTokens! - b.totalPromptTokens! || bySimplicity(a, b));
  const windows = distinct(rising).map(({ mode, totalPromptTokens, factsSent }) => ({
    mode,
    predictedTokens: totalPromptTokens,
    factsSent,
  }));
  const { asks } = modes[0]!;
  const cheapest = windows.find(({ factsSent }) => reaches({ asks, factsSent }, EVERY_FACT));
  return { recallTurns: asks, windows, cheapest: cheapest ?? null };
}
