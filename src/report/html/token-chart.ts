import * as Plot from "@observablehq/plot";
import type { ComparedMode } from "../../analysis/comparison.ts";
import { drawSvg, wholeTicks } from "./plot.ts";
import { nameOf, PLOT_HEIGHT, scales } from "./series.ts";

interface Point {
  label: string;
  turn: number;
  tokens: number;
}

/** Counted tokens as points, with the textbook formula as a line over them. */
export function tokenChart(entries: ComparedMode[], kind: "per turn" | "running total"): string {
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
