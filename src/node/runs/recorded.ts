// Finds a real model's recorded replies, to show beside a run that had no model.
import { compare, everyMode } from "../../analysis/comparison.ts";
import type { ComparedMode } from "../../analysis/comparison.ts";
import type { Run } from "../../core/run/run.ts";
import { scriptOf } from "../../core/scenario.ts";
import { openReference } from "./folder.ts";

/** A reference run that was a replay is preferred, because it was sent the very same prompts. */
export function recordedFor(run: Run | undefined): ComparedMode[] {
  if (!run || run.server.writesReplies || !run.scenario.turns.some(({ recall }) => recall))
    return [];
  const reference =
    openReference(`reference/${run.name}-replay`) ?? openReference(`reference/${run.name}`);
  return reference && scriptOf(reference.scenario) === scriptOf(run.scenario)
    ? compare(everyMode(reference))
    : [];
}
