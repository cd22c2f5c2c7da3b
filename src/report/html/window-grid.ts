import * as Plot from "@observablehq/plot";
import type { Entry } from "../../analysis/comparison.ts";
import { transcript } from "../../store/transcript.ts";
import { drawSvg, wholeTicks } from "./plot.ts";

export const GRID_COLOURS = {
  sent: "#0072b2",
  "the new message": "#e69f00",
  "stored, but dropped": "#d8dde3",
};
type State = keyof typeof GRID_COLOURS;

/** Past this many turns a cell is too small to see, so a range is drawn as one strip. */
const MOST_CELL_TURNS = 40;

/** Turns down, stored messages across: a sliding window shows as a diagonal band. */
export function windowGrid({ run, play }: Entry): string {
  const exchanges = transcript(run, play);
  const width = Math.max(...exchanges.map(({ at }) => at + 1));
  const hasCells = exchanges.length <= MOST_CELL_TURNS;

  const strips = exchanges.flatMap(({ record, at }, index) => {
    const strip = (from: number, to: number, state: State, opacity = 1): object[] =>
      from < to
        ? [
            {
              x1: from + 0.5,
              x2: to + 0.5,
              y1: index + 0.5,
              y2: index + 1.5,
              fill: GRID_COLOURS[state],
              opacity,
            },
          ]
        : [];
    const sent = record.sent.flatMap((span) => {
      if (!Array.isArray(span)) return [];
      const [from, to, step] = [span[0], Math.min(span[1], at), span[2] ?? 1];
      if (step === 1 || !hasCells) return strip(from, to, "sent", 1 / step);
      const starts = Array.from(
        { length: Math.ceil((to - from) / step) },
        (_, nth) => from + nth * step,
      );
      return starts.flatMap((start) => strip(start, start + 1, "sent"));
    });
    return [
      ...strip(0, at, "stored, but dropped"),
      ...sent,
      ...strip(at, at + 1, "the new message"),
    ];
  });
  const edges = (count: number): number[] =>
    exchanges.length <= MOST_CELL_TURNS / 2
      ? Array.from({ length: count }, (_, index) => index + 0.5)
      : [];
  const lines = { stroke: "#fff", strokeWidth: exchanges.length > 10 ? 0.5 : 2 };
  const axis = { tickFormat: "d", tickSize: 0, labelAnchor: "center", labelArrow: false } as const;

  return drawSvg("Which stored messages each turn sent", {
    width: 300,
    height: Math.min(230, 48 + 26 * exchanges.length),
    marginTop: 6,
    marginRight: 10,
    marginLeft: 44,
    x: { ...axis, label: "Message in the session", ticks: wholeTicks(width) },
    y: { ...axis, label: "Turn", ticks: wholeTicks(exchanges.length), reverse: true },
    color: { type: "identity" },
    opacity: { type: "identity" },
    marks: [
      Plot.rect(strips, {
        x1: "x1",
        x2: "x2",
        y1: "y1",
        y2: "y2",
        fill: "fill",
        fillOpacity: "opacity",
        shapeRendering: "crispEdges",
      }),
      Plot.ruleX(edges(width), lines),
      Plot.ruleY(edges(exchanges.length), lines),
    ],
  });
}
