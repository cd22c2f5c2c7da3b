// The chart beside the conversation, with tabs that choose what it shows.
import type { VNode } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { costChart } from "../report/charts/cost.ts";
import { FONT_PIXELS } from "../report/charts/plot.ts";
import { KINDS, tokenChart } from "../report/charts/tokens.ts";
import type { View } from "./explorer.tsx";

const CHARTS = [...KINDS, "Cost against facts"] as const;

export function ChartPanel({ modes, picked, turn }: View): VNode {
  const [kind, setKind] = useState<(typeof CHARTS)[number]>("Running total");
  const [fit, setFit] = useState(false);
  const [size, setSize] = useState<{ width: number; height: number }>();
  const group = useId();
  const box = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const measure = (): void => {
      const { clientWidth, clientHeight } = box.current!;
      // The chart is drawn small and scaled up, so that its words grow with the page's on a projector.
      const scale = (0.82 * parseFloat(getComputedStyle(box.current!).fontSize)) / FONT_PIXELS;
      if (clientWidth > 0) setSize({ width: clientWidth / scale, height: clientHeight / scale });
    };
    const observer = new ResizeObserver(measure);
    observer.observe(box.current!);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    if (!size) return;
    const view = { document, ...size, picked };
    box.current!.replaceChildren(
      kind === "Cost against facts"
        ? costChart(modes, view)
        : tokenChart(modes, {
            ...view,
            kind,
            fit,
            turn: turn > picked.result.turns.length ? undefined : turn,
          }),
    );
  }, [modes, picked, turn, kind, fit, size]);

  return (
    <div class="card chart" role="group" aria-label="Charts">
      <div class="chart-bar">
        <div class="tabs" role="radiogroup" aria-label="The chart">
          {CHARTS.map((name) => (
            <label>
              <input
                type="radio"
                name={group}
                checked={name === kind}
                onChange={() => setKind(name)}
              />
              {name}
            </label>
          ))}
        </div>
        {kind !== "Cost against facts" && modes.length > 1 && (
          <label>
            <input type="checkbox" checked={fit} onChange={() => setFit(!fit)} /> Zoom to this mode
          </label>
        )}
      </div>
      <div class="plot" ref={box} />
    </div>
  );
}
