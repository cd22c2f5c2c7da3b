// What the charts share, so that a mode looks the same in each.
import * as Plot from "@observablehq/plot";
import type { ComparedMode } from "../../analysis/comparison.ts";
import { excerpt } from "../../core/words.ts";
import { visible } from "../formats/cells.ts";
import { COLOURS } from "./plot.ts";

const HEIGHT = 290;
export const PLOT_HEIGHT = HEIGHT - 28 - 38;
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

export function nameOf({ label }: ComparedMode): string {
  return excerpt(visible(label), 24);
}

/** A mode has its own shape as well as its own colour, so that a grey print can be read too. */
export function scales(entries: ComparedMode[]): Plot.PlotOptions {
  const domain = entries.map(({ label }) => label);
  return {
    color: { domain, range: COLOURS },
    symbol: { domain, range: SYMBOLS },
    marginTop: 28,
    height: HEIGHT,
  };
}
