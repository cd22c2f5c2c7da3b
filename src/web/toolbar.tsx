// Under `ui`: play a scenario, start a chat, or open a saved run.
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Home } from "../report/html/served.ts";
import { ask } from "./server.ts";
import type { Live } from "./use-live.ts";

export function Toolbar({ live }: { live: Live }): VNode {
  const [home, setHome] = useState<Home>();
  const [picked, pick] = useState<string>();
  const [modes, setModes] = useState("");
  const shownRun = live.shown.selections[0]?.run;

  // The list of runs grows with each that is played. If the server has gone, the old list stays.
  useEffect(() => void (live.busy || ask<Home>("/api/home").then(setHome, () => {})), [live.busy]);
  // The address names the run, so that a reload comes back to it.
  useEffect(() => {
    const named = new URLSearchParams(location.search).get("run");
    if (named && named !== shownRun?.file) void live.open(named);
  }, []);
  useEffect(
    () =>
      history.replaceState(null, "", shownRun ? `?run=${encodeURIComponent(shownRun.file)}` : "/"),
    [shownRun?.file],
  );
  if (!home) return <nav class="toolbar" aria-label="history-lab" />;

  const named = (name?: string): Home["scenarios"][number] | undefined =>
    home.scenarios.find((one) => one.name === name);
  const scenario =
    named(picked) ??
    named(home.chosen) ??
    named(shownRun?.name) ??
    named("ravi") ??
    home.scenarios[0];
  const run = (event: Event): void => {
    event.preventDefault();
    if (live.busy) return live.stop();
    pick(scenario?.name);
    if (scenario)
      void live.play({ scenario: scenario.name, modes: modes.split(/[\s,]+/).filter(Boolean) });
  };
  return (
    <nav class="toolbar" aria-label="history-lab">
      <form onSubmit={run}>
        <select
          aria-label="Scenario"
          value={scenario?.name}
          onChange={({ currentTarget }) => pick(currentTarget.value)}
        >
          {home.scenarios.map(({ name, title }) => (
            <option value={name}>
              {name}: {title}
            </option>
          ))}
        </select>
        <input
          type="text"
          aria-label="Modes to play"
          placeholder={scenario?.modes.join(" ")}
          spellcheck={false}
          autocapitalize="off"
          value={modes}
          onInput={({ currentTarget }) => setModes(currentTarget.value)}
        />
        <button class="main">{live.busy ? "Stop" : "Run"}</button>
      </form>
      <button disabled={live.busy || !home.model} onClick={() => void live.startChat()}>
        New chat
      </button>
      <select
        aria-label="Saved runs"
        disabled={live.busy}
        value=""
        onChange={({ currentTarget }) => void live.open(currentTarget.value)}
      >
        <option value="" disabled>
          Open a saved run…
        </option>
        {home.runs.map(({ name, about }) => (
          <option value={name}>{about}</option>
        ))}
      </select>
      <span class="aside">
        {home.model ? `Model: ${home.model}.` : "No model, so no chat."} {home.note}
      </span>
    </nav>
  );
}
