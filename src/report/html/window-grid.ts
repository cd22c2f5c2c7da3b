import * as Plot from "@observablehq/plot";
import type { ComparedMode } from "../../analysis/comparison.ts";
import { transcript } from "../../core/run/transcript.ts";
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
export function windowGrid({ run, play }: ComparedMode): string {
  const played = transcript(run, play);
  const width = Math.max(...played.map(({ messagesBefore }) => messagesBefore + 1));

  const strips = played.flatMap(({ sources, messagesBefore: at }, index) => {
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
    const places = sources().filter(
      (from): from is number => typeof from === "number" && from < at,
    );
    const starts = places.filter((place, nth) => places[nth - 1] !== place - 1);
    const ends = places.filter((place, nth) => places[nth + 1] !== place + 1);
    const sent =
      starts.length > MOST_CELL_TURNS
        ? strip(starts[0]!, ends.at(-1)! + 1, "sent", places.length / at)
        : starts.flatMap((start, nth) => strip(start, ends[nth]! + 1, "sent"));
    return [
      ...strip(0, at, "stored, but dropped"),
      ...sent,
      ...strip(at, at + 1, "the new message"),
    ];
  });
  const edges = (count: number): number[] =>
    played.length <= MOST_CELL_TURNS / 2
      ? Array.from({ length: count }, (_, index) => index + 0.5)
      : [];
  const lines = { stroke: "#fff", strokeWidth: played.length > 10 ? 0.5 : 2 };
  const axis = { tickFormat: "d", tickSize: 0, labelAnchor: "center", labelArrow: false } as const;

  return drawSvg("Which stored messages each turn sent", {
    width: 300,
    height: Math.min(230, 48 + 26 * played.length),
    marginTop: 6,
    marginRight: 10,
    marginLeft: 44,
    x: { ...axis, label: "Message in the session", ticks: wholeTicks(width) },
    y: { ...axis, label: "Turn", ticks: wholeTicks(played.length), reverse: true },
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
      Plot.ruleY(edges(played.length), lines),
    ],
  });
}
