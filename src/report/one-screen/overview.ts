// The table that answers the main question: what each turn sent and cost under each mode.
import { longest } from "../../analysis/comparison.ts";
import type { ComparedMode } from "../../analysis/comparison.ts";
import { count, figure } from "../../core/words.ts";
import { costColumns } from "../bill.ts";
import { comparisonColumns, MODE_COLUMN, percent } from "../comparison.ts";
import { showCell, tableWidth } from "../formats/cells.ts";
import { tabulate } from "../report.ts";
import type { Block, Column, Table } from "../report.ts";
import { turnsToShow } from "../turn-table.ts";

/** Modes are columns while they fit the screen, and rows when there are more. */
export function overview(modes: ComparedMode[], mostTurns: number, screenColumns = 80): Block {
  const figures = totals(modes);
  const fits = (table: Table): boolean => tableWidth(table) <= screenColumns;
  const asColumns = {
    columns: ["Turn", ...modes.map(({ label }) => label)],
    rows: [...someTurns(modes, mostTurns), ...figures].map(({ name, cell }) => [
      name,
      ...modes.map(cell),
    ]),
  };
  if (fits(asColumns)) return { kind: "table", caption: captionOf(modes, mostTurns), ...asColumns };

  const asRows = (most: number): Table => {
    const turns = someTurns(modes, most).map((turn) => ({ ...turn, name: `Turn ${turn.name}` }));
    return tabulate(modes, [MODE_COLUMN, ...turns, ...figures]);
  };
  const room = [3, 2].find((most) => fits(asRows(most))) ?? 1;
  return { kind: "table", caption: captionOf(modes, room), ...asRows(room) };
}

function totals(modes: ComparedMode[]): Column<ComparedMode>[] {
  const usual = comparisonColumns(modes);
  const named = (name: string): Column<ComparedMode> =>
    usual.find((column) => column.name === name)!;
  // One check is shown under the table, with its replies. Several have to be counted.
  const counted = modes.some(({ recallTurns }) => recallTurns > 1) ? ["Facts sent", "Recall"] : [];
  const columns: Column<ComparedMode>[] = [
    { ...named("Tokens"), name: "Total" },
    named("Range"),
    { ...named("Summary"), name: "+ Summary" },
    named("Of all"),
    {
      name: "On all's replies",
      cell({ mode, setup, onAllsReplies: on }) {
        const isBasis =
          mode === "all" && modes.some((peer) => peer.setup === setup && peer.onAllsReplies);
        return isBasis ? "100%" : on?.shareOfAll ? percent(on.shareOfAll) : "";
      },
      shown: modes.some(({ onAllsReplies }) => onAllsReplies),
    },
    ...costColumns(modes),
    ...[...counted, "Expect"].map(named),
    { ...named("Check"), name: "Formula" },
  ];
  return columns.filter(({ shown }) => shown !== false);
}

/** Each cell is the messages sent and the prompt's tokens: "10 → 246". */
function someTurns(modes: ComparedMode[], most: number): Column<ComparedMode>[] {
  const { turns } = longest(modes);
  const shown = turnsToShow(turns.length, most);
  const digitsOf = ({ byTurn }: ComparedMode): number =>
    Math.max(...shown.map((at) => showCell(byTurn[at]?.promptTokens ?? null).length));
  return shown.map((at) => ({
    name: [at + 1, turns[at]!.session].filter(Boolean).join(" "),
    cell(mode) {
      const turn = mode.byTurn[at];
      return turn
        ? `${figure(turn.messagesSent)} → ${showCell(turn.promptTokens).padStart(digitsOf(mode))}`
        : "";
    },
  }));
}

function captionOf(modes: ComparedMode[], most: number): string {
  const names = new Set(modes.map(({ run }) => run.server.countName));
  const counted = names.size === 1 ? [...names][0]!.replace(/^P/, "p") : "prompt tokens";
  const { length } = longest(modes).turns;
  const notes = [
    length > most && `${most} of ${count(length, "turn")}`,
    modes.some(({ repeats }) => repeats.length > 1) && "means over the repeats",
  ].filter(Boolean);
  return `Messages sent → ${counted}${notes.length ? ` (${notes.join(", ")})` : ""}`;
}
