// Prompt tokens against the turns, for each mode, with the textbook formula beside one of them.
import * as Plot from "@observablehq/plot";
import type { ComparedMode } from "../../analysis/comparison.ts";
import { runningTotals } from "../../analysis/result.ts";
import { figure } from "../../core/words.ts";
import { turnsToShow } from "../turn-table.ts";
import { colourOf, draw, FONT_PIXELS, nameOf, symbolOf, turnAxis, widthOf } from "./plot.ts";
import type { Frame } from "./plot.ts";

export const KINDS = ["Each turn", "Running total"] as const;

export interface TokenView extends Frame {
  kind: (typeof KINDS)[number];
  /** The mode that stands out. */
  picked?: ComparedMode;
  /** Scales the chart to the picked mode, and lets the others run off the top. */
  fit?: boolean;
  /** Leaves the other modes out. */
  alone?: boolean;
  /** The turn that is being looked at. */
  turn?: number;
}

type Point = [turn: number, tokens: number];

const MOST_POINTS = 101;
const COMPACT = new Intl.NumberFormat("en", { notation: "compact" });
const [MARGIN_TOP, MARGIN_BOTTOM, LEADER] = [24, 38, 22];

export function tokenChart(modes: ComparedMode[], view: TokenView): Element {
  const { kind, picked, alone, turn, width, height } = view;
  const pointsOf = kind === "Each turn" ? eachTurn : runningTotal;
  // The running total is the whole bill, so it has the summary calls too.
  const tokensOf = ({ byTurn }: ComparedMode): (number | null)[] =>
    byTurn.map((one) => (kind === "Each turn" ? one.promptTokens : one.costTokens));
  const lines = modes
    .map((mode, index) => ({ mode, index, points: pointsOf(tokensOf(mode)) }))
    .filter(({ mode, points }) => points.length > 0 && (!alone || mode === picked))
    .sort((a, b) => Number(a.mode === picked) - Number(b.mode === picked));
  const explained = lines.filter(
    ({ mode }) => mode === picked || (mode.mode === "all" && !view.fit),
  );
  const formulas = explained
    .map(({ mode }) => pointsOf(mode.result.textbook?.byTurn ?? []))
    .filter(({ length }) => length > 1);

  const scaled = lines
    .filter(({ mode }) => !view.fit || mode === picked)
    .flatMap(({ points }) => points);
  const top =
    1.04 * [...scaled, ...formulas.flat()].reduce((most, [, tokens]) => Math.max(most, tokens), 1);
  const last = Math.max(1, ...lines.map(({ mode }) => mode.byTurn.length));
  const ends = lines.flatMap((line) =>
    alone || line.points.at(-1)![1] > top ? [] : [{ ...line, tokens: line.points.at(-1)![1] }],
  );
  const gap = ((FONT_PIXELS + 3) * top) / (height - MARGIN_TOP - MARGIN_BOTTOM);
  const marginRight = alone ? 12 : LEADER + 18 + widthOf(ends.map(({ mode }) => nameOf(mode)));
  // The names stand in the right margin, a little way past the last turn.
  const domain = [0.6, last + 0.4];
  const nameX = last + 0.4 + (LEADER * (last - 0.2)) / Math.max(60, width - 48 - marginRight);

  const marks = lines.flatMap(({ mode, index, points }) => {
    const isFaint = !!picked && mode !== picked;
    const look = { stroke: colourOf(index), opacity: isFaint ? 0.55 : 1, clip: true };
    const fill = mode.isPredicted ? "var(--surface)" : look.stroke;
    return [
      Plot.line(points, {
        ...look,
        strokeWidth: mode === picked ? 3 : 1.75,
        strokeDasharray: mode.isPredicted ? "7 4" : undefined,
      }),
      last <= 20 ? Plot.dot(points, { ...look, fill, symbol: symbolOf(index), r: 3.5 }) : null,
    ];
  });
  const names = spreadApart(ends, gap, top).flatMap(({ mode, index, points, tokens }) => {
    const colour = colourOf(index);
    const at: Point[] = [[nameX, tokens]];
    return [
      Plot.line([points.at(-1)!, ...at], { stroke: colour, strokeWidth: 1, opacity: 0.7 }),
      Plot.dot(at, { fill: colour, symbol: symbolOf(index), r: 3.5 }),
      Plot.text(at, {
        text: () => nameOf(mode),
        dx: 9,
        textAnchor: "start",
        fontWeight: mode === picked ? 700 : 400,
      }),
    ];
  });

  const totals = lines.map(
    ({ mode, points }) => `${mode.label} ends at ${figure(points.at(-1)![1])}`,
  );
  const means = modes.some(({ repeats }) => repeats.length > 1) ? ", mean of the repeats" : "";
  const dotted = formulas.length > 0 ? " · dotted: textbook formula" : "";
  return draw(`Prompt tokens, ${kind.toLowerCase()}: ${totals.join(", ")}`, view, {
    marginTop: MARGIN_TOP,
    marginBottom: MARGIN_BOTTOM,
    marginLeft: 48,
    marginRight,
    x: { ...turnAxis(last, (width - marginRight) / 55), label: "Turn", domain },
    y: {
      label: `Tokens${means}${dotted}`,
      domain: [0, top],
      ticks: height / 60,
      grid: true,
      tickSize: 0,
      tickFormat: (tokens: number) => (top > 9999 ? COMPACT.format(tokens) : figure(tokens)),
      labelArrow: false,
    },
    marks: [
      turn
        ? Plot.ruleX([turn], {
            strokeWidth: last > 20 ? 2 : 18,
            strokeOpacity: last > 20 ? 0.3 : 0.07,
          })
        : null,
      Plot.ruleY([0]),
      ...marks,
      ...formulas.map((points) =>
        Plot.line(points, { strokeDasharray: "1 5", strokeWidth: 1.5, clip: true }),
      ),
      ...names,
    ],
  });
}

/** A turn whose count is unknown has no point. */
function eachTurn(counts: (number | null)[]): Point[] {
  return counts.flatMap((tokens, at): Point[] => (tokens === null ? [] : [[at + 1, tokens]]));
}

/** It ends where a count is unknown. It has no spikes to lose, and fewer points are drawn sooner. */
function runningTotal(counts: (number | null)[]): Point[] {
  const points = eachTurn(runningTotals(counts));
  return turnsToShow(points.length, MOST_POINTS).map((at) => points[at]!);
}

/** Moves names up or down until no two are closer than `gap`, and none is above `top`. */
function spreadApart<Name extends { tokens: number }>(
  names: Name[],
  wanted: number,
  top: number,
): Name[] {
  const gap = Math.min(wanted, top / names.length);
  let below = -gap / 2;
  return names
    .toSorted((a, b) => a.tokens - b.tokens)
    .map((name, index) => {
      below = Math.min(Math.max(name.tokens, below + gap), top - (names.length - 1 - index) * gap);
      return { ...name, tokens: below };
    });
}
