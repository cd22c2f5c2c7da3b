// Controls that build a mode's name. The engine then plays that mode on the replies of another.
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ComparedMode } from "../analysis/comparison.ts";
import type { Tariff } from "../analysis/tariff.ts";
import { widestUseful } from "../analysis/window-formula.ts";
import { messageOf } from "../core/errors.ts";
import { tokenizerIn } from "../core/model.ts";
import { inMemory, usesReplyLines } from "../core/run/run.ts";
import type { Run } from "../core/run/run.ts";
import { predict } from "../engine/compare.ts";
import { Sizer } from "../engine/sizer.ts";
import { whyNotPredictable } from "../engine/what-if.ts";
import type { Measurer } from "../engine/what-if.ts";
import { parseMode, patternOf } from "../modes/names.ts";
import type { ModeSpec } from "../modes/names.ts";
import { REMEDIES, WINDOWS } from "../modes/table.ts";
import { doubtsAboutMode } from "../report/doubts.ts";

const HINT = "Drag the slider to predict another mode.";

interface Props {
  base: ComparedMode;
  tariff?: Tariff;
  /** `isAsked` is false when only the run has changed, and the reader has touched nothing. */
  onPredict(prediction: ComparedMode | undefined, isAsked: boolean): void;
}

/** Both are absent while nothing is typed. */
interface Outcome {
  prediction?: ComparedMode;
  problem?: string;
}

export function WhatIf({ base, tariff, onPredict }: Props): VNode {
  const [typed, setTyped] = useState("");
  /** The last name that made sense, which the other controls show. */
  const [spec, setSpec] = useState<ModeSpec>(() => parseMode("pairs1"));
  const [{ prediction, problem }, setOutcome] = useState<Outcome>({});
  const lastTyped = useRef(typed);

  // A plain effect would wait for the next frame before it began.
  useLayoutEffect(() => {
    let isCurrent = true;
    const isAsked = lastTyped.current !== typed;
    lastTyped.current = typed;
    void predictTyped(typed, base, tariff).then((outcome) => {
      if (!isCurrent) return;
      setOutcome(outcome);
      onPredict(outcome.prediction, isAsked);
    });
    return () => void (isCurrent = false);
  }, [typed, base]);

  const type = (name: string): void => {
    setTyped(name);
    try {
      setSpec(parseMode(name));
    } catch {
      // The prediction says what is wrong with the name.
    }
  };
  const [head = "", ...added] = spec.name.split("+");
  const choose = (window: string, remedies = added): void => type([window, ...remedies].join("+"));
  const isAdded = (name: string): boolean => added.some((one) => one.startsWith(name));
  const toggle = (name: string): void =>
    choose(head, isAdded(name) ? added.filter((one) => !one.startsWith(name)) : [...added, name]);
  const offered = REMEDIES.filter(({ name }) => !whyNotPredictable(`none+${name}`, base.run));
  const most = widestUseful(spec.window, base.result);

  return (
    <section class="card what-if" aria-label="What if">
      <div>
        <h2>What if…</h2>
        <select
          aria-label="Window"
          value={spec.window.name}
          onChange={({ currentTarget }) => {
            const row = WINDOWS[currentTarget.selectedIndex]!;
            choose(row.name + (row.parameter ? Math.ceil(widestUseful(row, base.result) / 2) : ""));
          }}
        >
          {WINDOWS.map((row) => (
            <option value={row.name}>{patternOf(row)}</option>
          ))}
        </select>
        <input
          type="range"
          aria-label="The window's size"
          disabled={!spec.window.parameter}
          min={spec.window.parameter?.least ?? 0}
          max={Math.max(most, spec.window.n)}
          value={spec.window.n}
          onInput={({ currentTarget }) => choose(spec.window.name + currentTarget.value)}
        />
        <input
          type="text"
          aria-label="Type a mode"
          placeholder="or type a mode"
          spellcheck={false}
          autocapitalize="off"
          value={typed}
          onInput={({ currentTarget }) => type(currentTarget.value)}
        />
      </div>
      <div>
        {offered.map(({ name }) => (
          <label>
            <input type="checkbox" checked={isAdded(name)} onChange={() => toggle(name)} /> +{name}
          </label>
        ))}
        <p role="status" class={problem ? "bad" : "aside"}>
          {problem || (typed.trim() ? noteOn(prediction, base) : HINT)}
        </p>
      </div>
    </section>
  );
}

function noteOn(prediction: ComparedMode | undefined, base: ComparedMode): string {
  const doubts = prediction ? doubtsAboutMode(prediction) : [];
  const which = usesReplyLines(base.run) ? "same replies" : `replies that ${base.label} got`;
  return doubts.join(" ") || `It is priced on the ${which}.`;
}

async function predictTyped(typed: string, base: ComparedMode, tariff?: Tariff): Promise<Outcome> {
  if (typed.trim() === "") return {};
  try {
    const { name } = parseMode(typed);
    const { run } = base;
    const made =
      whyNotPredictable(name, run) ?? (await predict(base, name, tariff, measurerFor(run)));
    return typeof made === "string" ? { problem: made } : { prediction: made };
  } catch (error) {
    return { problem: messageOf(error) };
  }
}

/** A run that the tokenizer counted can have anything else counted too. It is loaded only then. */
function measurerFor(run: Run): Measurer | undefined {
  const { loadCounter } = window;
  if (tokenizerIn(run.server) !== "llama3" || !loadCounter) return undefined;
  const sizer = async (): Promise<Sizer> =>
    new Sizer((await loadCounter()).scriptedModel(Infinity), inMemory(run));
  return {
    measure: async (message) => (await sizer()).measure(message),
    countWhole: async (messages) => (await sizer()).countWhole(messages),
  };
}
