// Shows one of the lab's experiments, in the same explorer that a saved run's page has.
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { compare } from "../../analysis/comparison.ts";
import type { ComparedMode } from "../../analysis/comparison.ts";
import { parseRun } from "../../core/run/parse.ts";
import type { Run } from "../../core/run/run.ts";
import type { LabPageData } from "../../lab/course/page-data.ts";
import { runScripted } from "../../lab/course/scripted-play.ts";
import type { Experiment } from "../../lab/course/step.ts";
import { colourOf } from "../../report/charts/plot.ts";
import { growth } from "../../report/formula-check.ts";
import { ChartPanel } from "../chart-panel.tsx";
import { Explorer } from "../explorer.tsx";
import type { View } from "../explorer.tsx";
import { ReplyRow } from "../message-row.tsx";

/** With fewer turns, a chart has no shape to show. */
const FEWEST_TURNS_TO_CHART = 4;

interface Props {
  experiment: Experiment;
  data: LabPageData;
}

export function ExperimentView({ experiment, data }: Props): VNode | null {
  const [run, setRun] = useState<Run>();
  useEffect(() => void runOf(experiment, data).then(setRun), [experiment]);
  return run ? <RunView run={run} {...experiment} /> : null;
}

async function runOf({ scenario, recorded }: Experiment, data: LabPageData): Promise<Run> {
  if (recorded) return parseRun(data.recorded[recorded]!.split("\n"), recorded);
  return runScripted(scenario, scenario.modes);
}

interface RunProps extends Pick<Experiment, "scenario" | "turn" | "showsFormula"> {
  run: Run;
}

/** It has no summary, no tables and no "What if", any of which could answer a later question. */
export function RunView({ run, scenario, turn, showsFormula }: RunProps): VNode {
  const [shown] = useState(() => {
    const modes = compare(scenario.modes.map((mode) => ({ run, mode })));
    const comparison = { predicted: [], unpredicted: [], unplayed: [] };
    return {
      comparison: { ...comparison, modes: showsFormula ? modes : modes.map(withoutFormula) },
      recorded: [],
    };
  });
  const { writesReplies, model } = run.server;
  const [, formula] = growth(shown.comparison.modes);
  const beside = (view: View): VNode | null => {
    if (writesReplies) return view.modes.length > 1 ? <Replies {...view} /> : null;
    return scenario.turns.length >= FEWEST_TURNS_TO_CHART ? <ChartPanel {...view} /> : null;
  };
  return (
    <figure class={writesReplies ? "experiment recorded" : "experiment"}>
      <figcaption>
        <b dir="auto">{writesReplies ? "A real model" : scenario.title}</b>{" "}
        {writesReplies
          ? `Recorded on ${model}, which has its own token counts.`
          : `${scenario.modes.length > 1 ? "Pick a mode, and press" : "Press"} Play.`}
      </figcaption>
      <Explorer
        shown={shown}
        opensAt={turn ? { turn } : { mode: "all", turn: 1 }}
        beside={beside}
      />
      {formula && (
        <p class="formula">
          The formula gives <code>{formula}</code>
        </p>
      )}
    </figure>
  );
}

function withoutFormula(mode: ComparedMode): ComparedMode {
  return { ...mode, result: { ...mode.result, textbook: null } };
}

function Replies({ modes, turn }: View): VNode {
  return (
    <div class="card replies">
      <h2>Replies on turn {turn}</h2>
      {modes.map((mode, index) => (
        <div style={{ "--mode": colourOf(index) }}>
          <b>{mode.label}</b>
          <ReplyRow mode={mode} turn={turn} recorded={[]} />
        </div>
      ))}
    </div>
  );
}
