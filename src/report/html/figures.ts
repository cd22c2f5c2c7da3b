import type { ComparedMode } from "../../analysis/comparison.ts";
import { costChart } from "./cost-chart.ts";
import { safe } from "./markup.ts";
import { tokenChart } from "./token-chart.ts";
import { GRID_COLOURS, windowGrid } from "./window-grid.ts";

export function htmlFigures(entries: ComparedMode[]): string {
  const marks = "Points are counts. Lines are the textbook formula, where a mode has one.";
  const withFacts = entries.some(
    ({ recallTurns, costTokens }) => recallTurns > 0 && costTokens !== null,
  );
  const legend = Object.entries(GRID_COLOURS).map(
    ([state, colour]) => `<span><i style="background: ${colour}"></i>${state}</span>`,
  );
  return [
    '<h2>What each mode costs</h2><div class="figures">',
    figure("Each turn", marks, tokenChart(entries, "per turn")),
    figure("The running total", marks, tokenChart(entries, "running total")),
    withFacts
      ? figure("Cost against facts kept", "Higher and further left is better.", costChart(entries))
      : "",
    "</div><h2>What each turn sent</h2>",
    `<div class="legend">${legend.join("")}</div><div class="figures small">`,
    ...entries.map((entry) => figure(entry.label, "", windowGrid(entry))),
    "</div>",
  ].join("\n");
}

function figure(title: string, note: string, svg: string): string {
  return `<figure><figcaption><b>${safe(title)}</b><span>${safe(note)}</span></figcaption>${svg}</figure>`;
}
