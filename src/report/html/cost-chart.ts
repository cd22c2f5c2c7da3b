import * as Plot from "@observablehq/plot";
import type { ComparedMode } from "../../analysis/comparison.ts";
import { costOf } from "../bill.ts";
import { askedModel } from "../comparison.ts";
import { drawSvg } from "./plot.ts";
import { nameOf, PLOT_HEIGHT, scales } from "./series.ts";

/** The best mode is at the top left. */
export function costChart(entries: ComparedMode[]): string {
  const asked = entries.every(askedModel);
  const inMoney = entries.some(({ result }) => result.cost);
  const cost = (entry: ComparedMode): number | null =>
    inMoney ? costOf(entry, "withCache") : entry.costTokens;
  const points = entries
    .filter((entry) => cost(entry) !== null)
    .map((entry) => ({
      label: entry.label,
      name: nameOf(entry),
      cost: cost(entry)!,
      tokens: (100 * (asked ? entry.remembered : entry.factsSent)) / (entry.recallTurns || 1),
    }))
    .sort((a, b) => a.cost - b.cost);
  const dearest = points.at(-1)?.cost || 1;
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
      label: inMoney ? "Cost at your prices, with the cache" : "Prompt tokens, summaries included",
      domain: [0, dearest * 1.12],
      ticks: 5,
      tickFormat: inMoney ? "~g" : dearest > 9999 ? "~s" : ",d",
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
