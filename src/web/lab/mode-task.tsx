// The student's own mode: its goals, its editor, and what it sent when it was last run.
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Message } from "../../core/message.ts";
import type { Run } from "../../core/run/run.ts";
import { figure } from "../../core/words.ts";
import type { LabStep, NumberedQuestion } from "../../lab/course/lab.ts";
import { MODE_FILE } from "../../lab/course/mode-file.ts";
import { runScripted } from "../../lab/course/scripted-play.ts";
import { SCENARIO_FILE } from "../../lab/course/variant.ts";
import { recordMode } from "../../lab/marking/record-mode.ts";
import type { Mode } from "../../modes/mode.ts";
import { Editor } from "./editor.tsx";
import { RunView } from "./experiment.tsx";
import { modeSource } from "./progress.ts";
import { Prose } from "./prose.tsx";
import { RunningMode } from "./running-mode.ts";
import type { WorkInPage } from "./use-work.ts";

export function Goal({ question, work }: { question: NumberedQuestion; work: WorkInPage }): VNode {
  const isMet = work.standingOf(question) === "right";
  return (
    <div class={`question goal ${work.standingOf(question)}`} data-question={question.id}>
      <b>{question.id}</b>
      <Prose text={question.ask} />
      <span class="aside">{isMet ? "Met" : "Not met"}</span>
    </div>
  );
}

export function ModeTask({ step, work }: { step: LabStep; work: WorkInPage }): VNode {
  const { lab, progress, change, goals } = work;
  const { mode, modeDraft } = progress;
  const { starter } = step.mode!;
  const source = modeSource(progress, lab);
  const [isRunning, setRunning] = useState(false);
  const [outcome, setOutcome] = useState<{ printed: string[]; failedAt?: number }>();
  const result = useRef<HTMLDivElement>(null);
  // On a small laptop the editor fills the screen, and Run would seem to do nothing.
  useLayoutEffect(() => {
    if (outcome) result.current!.scrollIntoView({ block: "nearest" });
  }, [outcome]);

  const edit = (text: string): void =>
    change((now) => ({
      ...now,
      modeDraft: text === (now.mode?.source ?? starter) ? undefined : text,
    }));
  const run = async (): Promise<void> => {
    if (isRunning) return;
    setRunning(true);
    const running = new RunningMode(work.data.worker);
    const load = async (): Promise<Mode> => (await running.load(MODE_FILE, source)).make();
    const recorded = await recordMode(lab, () => source, load).finally(() => {
      running.stop();
      setRunning(false);
    });
    // The student may have typed on while it ran.
    change((now) => ({
      ...now,
      mode: recorded,
      modeDraft: modeSource(now, lab) === source ? undefined : modeSource(now, lab),
    }));
    setOutcome(running);
  };
  const marks = step.questions.flatMap(({ kind, name }) =>
    kind === "mode" ? (goals.get(name) ?? []) : [],
  );
  const unmet = marks.find(({ status }) => status !== "right");

  return (
    <>
      <div class="mode-task">
        <Editor
          label="Your mode's code"
          language="javascript"
          source={source}
          failedAt={modeDraft === undefined ? outcome?.failedAt : undefined}
          onChange={edit}
          onRun={run}
        />
        <p class="actions">
          <button class="main" onClick={run}>
            {isRunning ? "Running…" : "Run"}
          </button>
          <span class="aside">
            {mode && modeDraft !== undefined ? "Changed since its last run." : "or Ctrl+Enter"}
          </span>
          {source !== starter && (
            <button
              class="quiet"
              onClick={() => confirm("Replace your code with the starter?") && edit(starter)}
            >
              Start again
            </button>
          )}
        </p>
        <div role="status" ref={result}>
          {mode && !isRunning && (
            <p class={`verdict ${mode.error || unmet?.hint ? "wrong" : unmet ? "" : "right"}`}>
              {mode.error ??
                (!unmet
                  ? "Every goal is met."
                  : unmet.hint
                    ? `Goal ${unmet.id}: ${unmet.hint}`
                    : "This is the starter, unchanged.")}
            </p>
          )}
        </div>
        {!!outcome?.printed.length && (
          <pre class="printed" tabIndex={0} role="group" aria-label="What console.log printed">
            {outcome.printed.join("\n")}
          </pre>
        )}
      </div>
      {mode && !mode.error && <LastRun step={step} requests={mode.requests} />}
    </>
  );
}

/** The recorded requests are played back, so this runs none of the student's code. */
function LastRun({ step, requests }: { step: LabStep; requests: Message[][] }): VNode | null {
  const scenario = { ...step.scenarios![SCENARIO_FILE]!, modes: [MODE_FILE, "all"] };
  const [run, setRun] = useState<Run>();
  useEffect(() => {
    const left = [...requests];
    const own = { name: MODE_FILE, make: () => () => left.shift()! };
    if (requests.length !== scenario.turns.length) setRun(undefined);
    else void runScripted(scenario, [own, "all"]).then(setRun);
  }, [requests]);
  if (!run) return null;

  const { budgetTokens } = step.mode!;
  const costs = run.plays[0]!.turns.map((turn) => turn.requests.at(-1)?.reply?.promptTokens ?? 0);
  return (
    <>
      <p class="costs">
        Prompt tokens on each turn:{" "}
        {costs.map((tokens) => (
          <b class={tokens > budgetTokens ? "over" : undefined}>
            {figure(tokens)}
            {tokens > budgetTokens && " over"}
          </b>
        ))}
      </p>
      <RunView key={run} run={run} scenario={scenario} turn={scenario.turns.length} />
    </>
  );
}
