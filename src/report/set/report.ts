// The report on a set. It is made from figures and places alone, so it can be passed on.
import { choose, EVERY_FACT } from "../../analysis/frontier.ts";
import type { ModeTotals, PlayedSet, SetTotals } from "../../analysis/set/tally.ts";
import { tableWidth } from "../formats/cells.ts";
import { wrap } from "../formats/wrap.ts";
import type { Format } from "../formats/write.ts";
import { aside, heading, tabulate, text, withProvider } from "../report.ts";
import type { Block, Report, TableBlock } from "../report.ts";
import { describeSource } from "../source.ts";
import * as columns from "./columns.ts";
import type { SetColumn } from "./columns.ts";
import { answerOf, billInBrief, billNotesOf, howToRead, leftOutOf } from "./words.ts";
import { problemsOfSet, titleOf } from "./words.ts";

/** What `--format json` prints, and the API returns. */
export interface SavedSet
  extends
    SetTotals,
    Pick<PlayedSet, "name" | "file" | "status" | "server" | "settings" | "tariff"> {
  formatVersion: 1;
  /** With --sample, how many conversations there were to pick from. */
  sampledFrom: number | null;
}

/** A screen has 24 lines. The title, its gap, the next command and the shell's prompt take four. */
const ROOM_LINES = 20;

export function setReport(
  played: PlayedSet,
  { format, isBrief }: { format: Format; isBrief: boolean },
  minFacts = EVERY_FACT,
): Report {
  const set = format === "html" ? withoutFolders(played) : played;
  const { totals, server, tariff } = set;
  const { conversations, skipped, modes, hasTimes } = totals;
  const csv = tabulate(modes, [
    ...columns.csvColumns(modes),
    { name: "Conversations", cell: () => conversations },
    { name: "Skipped", cell: () => skipped.length },
  ]);
  const { summary, details } = isBrief ? oneScreen(set) : inFull(set);
  return {
    source: isBrief ? [] : [describeSource(set)],
    title: titleOf(set, isBrief),
    summary,
    details,
    choice: {
      ...choose(modes, minFacts),
      modes,
      minFacts,
      conversations,
      tariff,
      hasTimes,
      below: summary,
    },
    csv: withProvider(server.provider, csv),
    json: savedSetOf(set),
  };
}

/** A page is passed on, so a mode of the user's own goes by its file's name, and not by its path. */
function withoutFolders(set: PlayedSet): PlayedSet {
  // A saved set may come from any computer, so its paths may have either kind of slash.
  const names = set.totals.modes.map(({ mode }) => mode.replace(/^.*[\\/]/, ""));
  const modes = set.totals.modes.map((totals, at) => {
    const name = names[at]!;
    return { ...totals, mode: names.indexOf(name) === at ? name : `${at + 1}: ${name}` };
  });
  return { ...set, totals: { ...set.totals, modes } };
}

export function savedSetOf(set: PlayedSet): SavedSet {
  const { totals, name, file, status, server, settings, tariff, sampledFrom = null } = set;
  return { formatVersion: 1, ...totals, name, file, status, sampledFrom, server, settings, tariff };
}

function oneScreen(set: PlayedSet): Pick<Report, "details" | "summary"> {
  const { modes } = set.totals;
  const tokens = [...columns.tokenColumns(), ...columns.savingColumns(modes)];
  const [checks, costs] = [columns.checkColumns(modes), columns.costColumns(modes)];
  const worth = [...checks, ...costs].filter(({ shown }) => shown);
  const groups = columns.groupColumns(modes);
  const words = wordsBelow(set, true);
  const wordLines = words.flatMap((block) =>
    wrap("text" in block ? block.text : "", 80).split("\n"),
  );
  // A table has a heading, a rule and a gap besides its rows.
  const mostTables = (ROOM_LINES - wordLines.length - (words.length - 1)) / (modes.length + 3);

  // These go from the fullest layout to the barest, and the first that fits is taken.
  const layouts = [
    [tokens, [...checks, ...groups, ...costs]],
    [tokens, costs, [...checks, ...groups]],
    [tokens, worth],
  ].map((tables) =>
    tables
      .filter((table) => table.some(({ shown }) => shown !== false))
      .map((table) => (table === tokens ? narrowed(modes, table) : table)),
  );
  const tables = layouts.find(
    (layout) => layout.length <= mostTables && layout.every((table) => fits(modes, table)),
  ) ?? [narrowed(modes, [...tokens, ...worth])];
  const showsSpread = tables.flat().some(({ name }) => name === "p95");
  const summary = [
    ...tables.map((table) => tableOf(modes, table)),
    ...wordsBelow(set, showsSpread),
  ];
  return { details: [], summary };
}

function wordsBelow(set: PlayedSet, showsSpread: boolean): Block[] {
  const notes = [...leftOutOf(set.totals), ...howToRead(set, showsSpread), ...billInBrief(set)];
  return [...problemBlocks(set), text(`${notes.join(" ")}\n${answerOf(set)}`.trimStart())];
}

const LEAST_NEEDED_FIRST = [
  "Cost, reported cache",
  "Requests",
  "Mean",
  "p95",
  "Cost, no cache",
  "95% interval",
];

/** Drops the columns that matter least, until the table fits. */
function narrowed(modes: ModeTotals[], table: SetColumn[]): SetColumn[] {
  return LEAST_NEEDED_FIRST.reduce(
    (left, spare) => (fits(modes, left) ? left : left.filter(({ name }) => name !== spare)),
    table,
  );
}

function fits(modes: ModeTotals[], table: SetColumn[]): boolean {
  return tableWidth(tableOf(modes, table)) <= 80;
}

function inFull(set: PlayedSet): Pick<Report, "details" | "summary"> {
  const { modes } = set.totals;
  const worth = [...columns.checkColumns(modes), ...columns.costColumns(modes)];
  const groups = modes.flatMap(({ mode, groups }) => groups.map((group) => ({ mode, ...group })));
  const byGroup = tabulate(groups, [
    { name: "Mode", cell: ({ mode }) => mode },
    { name: "Group", cell: ({ group }) => group },
    { name: "Facts sent", cell: (group) => columns.ofAsks(group.factsSent, group) },
    {
      name: "Remembered",
      cell: (group) => columns.ofAsks(group.remembered, group),
      shown: groups.some(({ remembered }) => remembered !== null),
    },
  ]);
  const failures = modes.flatMap(({ mode, failed, failedFormula }) => [
    ...failed.map(({ where, turn, failure }) => [where, `${mode}, turn ${turn}: ${failure}`]),
    ...failedFormula.map((where) => [where, `${mode}: the formula check`]),
  ]);
  return {
    details: [
      ...section("By group", { kind: "table", ...byGroup }),
      ...skippedBlocks(set.totals),
      ...section("Failed", { kind: "dialogue", rows: failures }),
    ],
    summary: [
      tableOf(modes, [...columns.tokenColumns(), ...columns.savingColumns(modes)]),
      ...(worth.some(({ shown }) => shown) ? [tableOf(modes, worth)] : []),
      ...problemBlocks(set),
      ...aside([...leftOutOf(set.totals), ...howToRead(set), ...billNotesOf(set)]),
      text(answerOf(set)),
    ],
  };
}

export function skippedBlocks({ skipped }: SetTotals): Block[] {
  const rows = skipped.map(({ where, why }) => [where, why]);
  return section("Skipped", { kind: "dialogue", rows });
}

function section(title: string, block: Block & { rows: unknown[] }): Block[] {
  return block.rows.length > 0 ? [heading(title), block] : [];
}

function tableOf(modes: ModeTotals[], shown: SetColumn[]): TableBlock {
  return { kind: "table", ...tabulate(modes, [columns.MODE, ...shown]) };
}

function problemBlocks(set: PlayedSet): Block[] {
  const problems = problemsOfSet(set);
  return problems.length > 0 ? [text(problems.join("\n"), "bad")] : [];
}
