// Spells out the handout's commands that run on a real model.
import type { LabSpec } from "./spec.ts";
import type { LiveRun } from "./step.ts";

/** The instructor's choice of model as flags, such as " --model smollm2:360m". It may be empty. */
export function liveFlags({ live }: LabSpec): string {
  return (["provider", "host", "model"] as const)
    .map((flag) => (live[flag] ? ` --${flag} ${live[flag]}` : ""))
    .join("");
}

export function liveCommand(
  { scenario, modes, turns, systems = [] }: LiveRun,
  spec: LabSpec,
): string {
  const words = [
    scenario,
    ...modes,
    ...(turns ? [`--turns ${turns}`] : []),
    ...systems.map((system) => `--system "${system}"`),
  ];
  return words.join(" ") + liveFlags(spec);
}
