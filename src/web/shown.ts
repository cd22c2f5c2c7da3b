// Parses the runs that a page carries, and makes the comparison that it shows.
import { compare } from "../analysis/comparison.ts";
import type { ComparedMode, Comparison, Selection } from "../analysis/comparison.ts";
import type { Tariff } from "../analysis/tariff.ts";
import { parseRun } from "../core/run/parse.ts";
import { compareRuns } from "../engine/compare.ts";
import type { CarriedRun, PageData } from "../report/html/data.ts";

export interface Opened {
  selections: Selection[];
  recorded: ComparedMode[];
  tariff?: Tariff;
  /** Whether it is one chat, which can be carried on. A new chat has no run yet. */
  isChat: boolean;
}

export interface Shown extends Opened {
  comparison: Comparison;
}

export function opened({ runs, recorded, tariff }: PageData): Opened {
  const selections = runs.flatMap(selectionsOf);
  const isChat = selections.length === 1 && selections[0]!.run.kind === "chat";
  return { selections, recorded: recorded ? compare(selectionsOf(recorded)) : [], tariff, isChat };
}

function selectionsOf({ name, modes, lines }: CarriedRun): Selection[] {
  const run = parseRun(lines.split("\n"), name);
  return modes.map((mode) => ({ run, mode }));
}

export async function compared(source: Opened): Promise<Shown> {
  return { ...source, comparison: await compareRuns(source.selections, source.tariff) };
}
