import { listScenarios } from "../node/load-scenario.ts";
import { listRuns, referenceNames, runId } from "../node/runs/folder.ts";
import { listReport } from "../report/list.ts";
import type { CliContext } from "./context.ts";
import type { Flags, listFlags } from "./flags.ts";
import { openOutput } from "./output.ts";

export async function list(flags: Flags<typeof listFlags>, context: CliContext): Promise<void> {
  const output = openOutput(flags, context);
  const scenarios = listScenarios(undefined, context.ui.notice).map(([, scenario]) => scenario);
  const listings = listRuns(flags.results ?? context.resultsFolder, context.ui.notice);
  const runs = listings.map((listing) => ({ id: runId(listing), ...listing }));
  await output.print(listReport(scenarios, runs, referenceNames()));
}
