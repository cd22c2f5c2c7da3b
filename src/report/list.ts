// The report of `list`: the scenarios, the modes and the saved runs.
import type { Listing } from "../core/run/run.ts";
import { withoutAsks } from "../core/scenario.ts";
import type { Scenario } from "../core/scenario.ts";
import { count } from "../core/words.ts";
import { patternOf } from "../modes/names.ts";
import { REMEDIES, WINDOWS } from "../modes/table.ts";
import { heading, tabulate, text } from "./report.ts";
import type { Report } from "./report.ts";

interface ListedRun extends Omit<Listing, "kind" | "systemHash"> {
  kind: Listing["kind"] | "set";
  /** What `show`, `compare` and `--resume` take. */
  id: string;
}

export function listReport(scenarios: Scenario[], runs: ListedRun[], references: string[]): Report {
  const modes = [
    ...WINDOWS.map((row) => [patternOf(row), `sends ${row.describe()}`]),
    ...REMEDIES.map((row) => [`+${patternOf(row)}`, `adds ${row.describe()}`]),
    ["./my-mode.ts", "sends what your own function returns"],
  ];
  const describe = ({ kind, modes, status, settings }: ListedRun): string =>
    [
      kind === "set" && "set",
      kind === "chat" ? "chat" : modes.join(" "),
      settings.replay && "replay",
      status !== "complete" && status,
    ]
      .filter(Boolean)
      .join(", ");
  return {
    source: [],
    title: "history-lab",
    details: [],
    summary: [
      heading("Scenarios"),
      {
        kind: "dialogue",
        rows: scenarios.map((s) => [
          s.name,
          `${s.title} (${count(withoutAsks(s.turns).length, "turn")})`,
        ]),
      },
      heading("Modes: a window, plus any remedies, as in last4+facts"),
      { kind: "dialogue", rows: modes },
      ...(references.length
        ? [heading("Reference runs, from a real model"), text(references.join(", "))]
        : []),
      heading("Saved runs, newest last"),
      runs.length
        ? { kind: "dialogue", rows: runs.toReversed().map((run) => [run.id, describe(run)]) }
        : text("None yet."),
    ],
    csv: tabulate(runs, [
      { name: "Run", cell: ({ id }) => id },
      { name: "Started", cell: ({ startedAt }) => startedAt },
      { name: "Scenario", cell: ({ name }) => name },
      { name: "Provider", cell: ({ server }) => server.provider },
      { name: "Model", cell: ({ server }) => server.model },
      { name: "Modes", cell: ({ modes }) => modes.join(" ") },
      { name: "Status", cell: ({ status }) => status },
    ]),
    json: {
      scenarios: scenarios.map(({ name, title, modes, turns }) => ({
        name,
        title,
        modes,
        turns: turns.length,
      })),
      modes: modes.map(([name, description]) => ({ name, description })),
      references,
      runs,
    },
  };
}
