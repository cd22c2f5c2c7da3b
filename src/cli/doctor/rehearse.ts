// `doctor --rehearse`: shows an instructor whether a model behaves as the handout says.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { analyseRun } from "../../analysis/result.ts";
import type { Result } from "../../analysis/result.ts";
import { ModelError } from "../../core/errors.ts";
import type { Context } from "../../core/ui.ts";
import type { Lab } from "../../lab/course/lab.ts";
import type { LiveRun } from "../../lab/course/step.ts";
import { scenarioText } from "../../lab/course/variant.ts";
import type { CheckedOptions } from "../../node/options.ts";
import { planRun } from "../../node/plan.ts";
import { playRun } from "../../node/play-run.ts";

export interface Rehearsed {
  step: number;
  claim: string;
  /** null when the run failed, so that nothing is known. */
  holds: boolean | null;
  error?: string;
  /** How long the checkpoint's run took, and where it is saved. */
  durationMs: number;
  files: string[];
}

/** Plays each of the handout's live runs on a real model, and tries its checkpoints. */
export async function rehearse(
  lab: Lab,
  options: CheckedOptions,
  context: Context,
): Promise<Rehearsed[]> {
  const folder = mkdtempSync(join(tmpdir(), "history-lab-"));
  const rehearsed: Rehearsed[] = [];
  try {
    for (const { number, parts, scenarios } of lab.steps) {
      for (const live of parts) {
        if (typeof live === "string" || live.kind !== "live") continue;
        const own = scenarios?.[live.scenario];
        const path = own ? join(folder, live.scenario) : live.scenario;
        if (own) writeFileSync(path, scenarioText(own));

        const startedAt = performance.now();
        const { results, files, error } = await play(path, live, options, context);
        const run = {
          step: number,
          error,
          files,
          durationMs: Math.round(performance.now() - startedAt),
        };
        for (const { claim, holds } of live.checkpoints) {
          rehearsed.push({ ...run, claim, holds: error ? null : holds(results) });
        }
      }
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
  return rehearsed;
}

async function play(
  path: string,
  { modes, turns, systems }: LiveRun,
  options: CheckedOptions,
  context: Context,
): Promise<{ results: Result[]; files: string[]; error?: string }> {
  const [results, files]: [Result[], string[]] = [[], []];
  for (const system of systems ?? [undefined]) {
    const asked = { ...options, modes: modes.length ? modes : undefined, turns, system };
    try {
      const { run } = await playRun(await planRun("experiment", path, asked), context);
      results.push(...analyseRun(run));
      files.push(run.file);
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      return { results, files, error: error.message };
    }
  }
  const failed = results.flatMap(({ turns }) => turns).find(({ recall }) => recall === "no-reply");
  return { results, files, error: failed && (failed.error?.message ?? "a reply was empty") };
}
