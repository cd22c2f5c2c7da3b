import * as Plot from "@observablehq/plot";
import type { Entry } from "../../analysis/comparison.ts";
import { excerpt } from "../../words.ts";
import { askedModel } from "../comparison.ts";
import { visible } from "../formats/cells.ts";
import { COLOURS, drawSvg, wholeTicks } from "./plot.ts";

interface Point {
  label: string;
  turn: number;
  tokens: number;
}

const HEIGHT = 290;
const PLOT_HEIGHT = HEIGHT - 28 - 38;
const SYMBOLS = [
  "circle",
  "square",
  "triangle",
  "diamond",
  "cross",
  "star",
  "wye",
  "circle",
] as const;

function nameOf({ label }: Entry): string {
  return excerpt(visible(label), 24);
}

/** A mode has its own shape as well as its own colour, so that a grey print can be read too. */
function scales(entries: Entry[]): Plot.PlotOptions {
  const domain = entries.map(({ label }) => label);
  return {
    color: { domain, range: COLOURS },
    symbol: { domain, range: SYMBOLS },
    marginTop: 28,
    height: HEIGHT,
  };
}

/** Counted tokens as points, with the textbook formula as a line over them. */
export function tokenChart(entries: Entry[], kind: "per turn" | "running total"): string {
  const series = (label: string, values: (number | null)[]): Point[] => {
    let sum = 0;
    const points = values.map((value, index) => {
      sum += value ?? NaN;
      return { label, turn: index + 1, tokens: kind === "per turn" ? (value ?? NaN) : sum };
    });
    return points.filter(({ tokens }) => !Number.isNaN(tokens));
  };
  const counted = entries.map(({ label, result }) =>
    series(
      label,
      result.turns.map((turn) => turn.promptTokens),
    ),
  );
  const formula = entries.flatMap(({ label, result }) =>
    series(label, result.textbook?.byTurn ?? []),
  );
  const lastTurn = Math.max(2, ...counted.map((points) => points.at(-1)?.turn ?? 0));
  const top = [...counted.flat(), ...formula].reduce(
    (most, { tokens }) => Math.max(most, tokens),
    1,
  );
  const ends = entries.flatMap((entry, index) => {
    const end = counted[index]!.at(-1);
    return end ? [{ ...end, name: nameOf(entry) }] : [];
  });
  const labels = spreadApart(ends, (14 * top) / PLOT_HEIGHT, top);
  const at = { x: "turn", y: "tokens" };
  const r = lastTurn > 100 ? 1 : lastTurn > 20 ? 2.2 : 4;

  return drawSvg(`Prompt tokens, ${kind}, for each mode`, {
    ...scales(entries),
    marginLeft: 46,
    marginRight: 26 + 7.6 * Math.max(4, ...ends.map(({ name }) => name.length)),
    x: {
      label: "Turn",
      domain: [1, lastTurn],
      ticks: wholeTicks(lastTurn),
      tickFormat: "d",
      labelAnchor: "center",
      labelArrow: false,
      inset: 6,
    },
    y: {
      label: `Prompt tokens, ${kind}`,
      domain: [0, top],
      grid: true,
      tickFormat: top > 9999 ? "~s" : ",d",
      labelArrow: false,
    },
    marks: [
      Plot.ruleY([0]),
      Plot.dot(counted.flat(), { ...at, fill: "label", symbol: "label", r }),
      Plot.line(formula, { ...at, stroke: "label", strokeWidth: 1.2 }),
      Plot.dot(labels, {
        y: "tokens",
        frameAnchor: "right",
        dx: 12,
        fill: "label",
        symbol: "label",
        r: 3.5,
      }),
      Plot.text(labels, {
        y: "tokens",
        frameAnchor: "right",
        dx: 20,
        text: "name",
        textAnchor: "start",
      }),
    ],
  });
}

/** Moves labels up or down until no two are closer than `gap`, and none is above `top`. */
function spreadApart<Label extends { tokens: number }>(
  labels: Label[],
  gap: number,
  top: number,
): Label[] {
  let below = -gap / 2;
  return labels
    .toSorted((a, b) => a.tokens - b.tokens)
    .map((label, index) => {
      below = Math.min(
        Math.max(label.tokens, below + gap),
        top - (labels.length - 1 - index) * gap,
      );
      return { ...label, tokens: below };
    });
}

/** The best mode is at the top left. */
export function costChart(entries: Entry[]): string {
  const asked = entries.every(askedModel);
  const points = entries
    .filter(({ costTokens }) => costTokens !== null)
    .map((entry) => ({
      label: entry.label,
      name: nameOf(entry),
      cost: entry.costTokens!,
      tokens: (100 * (asked ? entry.remembered : entry.factsSent)) / (entry.recallTurns || 1),
    }))
    .sort((a, b) => a.cost - b.cost);
  const dearest = Math.max(1, ...points.map(({ cost }) => cost));
  // Neighbours at one height would print over each other, so their names are stacked.
  const labels = points.map((point, index) => {
    const crowd = points
      .slice(0, index)
      .filter((other) => other.tokens === point.tokens && point.cost - other.cost < dearest / 3);
    return { ...point, lift: 13 * (crowd.length + 1) };
  });
  const room = Math.max(
    0,
    ...labels.map(({ lift, tokens }) => lift - ((100 - tokens) * PLOT_HEIGHT) / 130),
  );

  return drawSvg("Cost against facts kept, for each mode", {
    ...scales(entries),
    marginLeft: 46,
    marginRight: 24,
    x: {
      label: "Prompt tokens, summaries included",
      domain: [0, dearest * 1.12],
      ticks: 5,
      tickFormat: dearest > 9999 ? "~s" : ",d",
      labelAnchor: "center",
      labelArrow: false,
    },
    y: {
      label: asked ? "Facts remembered" : "Facts sent",
      domain: [0, 100],
      ticks: [0, 25, 50, 75, 100],
      tickFormat: (value) => `${value}%`,
      grid: true,
      labelArrow: false,
      insetTop: room + 8,
      insetBottom: 10,
    },
    marks: [
      ...labels.flatMap(({ lift, ...point }) => [
        Plot.vector([point], {
          x: "cost",
          y: "tokens",
          length: lift - 6,
          anchor: "start",
          r: 0,
          stroke: "label",
          strokeWidth: 1,
        }),
        Plot.text([point], {
          x: "cost",
          y: "tokens",
          text: "name",
          dy: -lift,
          stroke: "#fff",
          fill: "currentColor",
        }),
      ]),
      Plot.dot(points, { x: "cost", y: "tokens", fill: "label", symbol: "label", r: 5 }),
    ],
  });
}
