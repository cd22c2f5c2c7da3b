import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom";

/** Okabe and Ito's colours, which colour-blind readers can tell apart, less the faint yellow. */
export const COLOURS = [
  "#0072b2",
  "#d55e00",
  "#009e73",
  "#cc79a7",
  "#e69f00",
  "#56b4e9",
  "#000000",
];

/** Draws a chart as SVG text. It is narrow enough to be read on a phone, and scales up. */
export function drawSvg(description: string, options: Plot.PlotOptions): string {
  const { document } = parseHTML("<!doctype html><html><body></body></html>");
  const svg = Plot.plot({
    document,
    width: 420,
    height: 290,
    marginBottom: 38,

    ...options,
  });
  svg.setAttribute("xmlns", "http://www.w3.org/2000/svg");
  svg.setAttribute("style", "font-size: 12px; background: #fff; color: #1b1f24");
  svg.setAttribute("role", "img");
  svg.setAttribute("aria-label", description);
  return svg.outerHTML;
}

/** At most eight ticks, all on whole numbers. */
export function wholeTicks(last: number): number[] {
  const step =
    [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000].find((size) => last / size <= 8) ?? last;
  return Array.from({ length: Math.floor(last / step) }, (_, index) => (index + 1) * step);
}
