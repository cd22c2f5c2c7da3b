// Plays scenarios in this process, through the same functions as the command.
import { join } from "node:path";
import { everyMode } from "../../src/analysis/comparison.ts";
import { runScenario } from "../../src/index.ts";
import type { RunOptions } from "../../src/index.ts";
import { readRun } from "../../src/node/runs/read.ts";
import { writeTerminal } from "../../src/report/formats/terminal.ts";
import { runsReport } from "../../src/report/runs.ts";
import type { RunsView } from "../../src/report/runs.ts";
import { scratch } from "./cli.ts";

/** A scenario is a bundled name, or what a scenario file would hold. With no host, it is scripted. */
export async function play(scenario: string | object, options: RunOptions = {}) {
  const isName = typeof scenario === "string";
  const results = scratch(isName ? {} : { "s.json": JSON.stringify(scenario) });
  const path = isName ? scenario : join(results, "s.json");
  const notices: string[] = [];
  const saved = await runScenario(path, {
    provider: options.host ? "ollama" : "scripted",
    results,
    onNotice: (text) => notices.push(text),
    ...options,
  });
  return { ...saved, notices, path, results: options.results ?? results };
}

/** A saved run's terminal report, with its line wrapping undone. */
export function reportText(file: string, view: Partial<RunsView> = {}) {
  const report = runsReport(everyMode(readRun(file)), { turns: "whole", ...view });
  return writeTerminal(report, { columns: 80, colour: false }).replace(/\s+/g, " ");
}
