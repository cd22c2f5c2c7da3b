import { compare, everyMode } from "../../analysis/comparison.ts";
import type { ComparedMode } from "../../analysis/comparison.ts";
import type { Run } from "../../core/run/run.ts";
import { scriptOf } from "../../core/scenario.ts";
import { openReference } from "./folder.ts";

/** For a run with no model, the reference run of its scenario. A replay had the very same prompts. */
export function recordedFor(run: Run | undefined): ComparedMode[] {
  if (!run || run.server.writesReplies || !run.scenario.turns.some(({ recall }) => recall))
    return [];
  const reference =
    openReference(`reference/${run.name}-replay`) ?? openReference(`reference/${run.name}`);
  return reference && scriptOf(reference.scenario) === scriptOf(run.scenario)
    ? compare(everyMode(reference))
    : [];
}
