// From the runs that a page carries to the comparison that it shows.
import { compare, everyMode } from "../analysis/comparison.ts";
import type { ComparedMode, Comparison, Selection } from "../analysis/comparison.ts";
import type { Tariff } from "../analysis/cost.ts";
import { parseRun } from "../core/run/parse.ts";
import { compareRuns } from "../engine/compare.ts";
import type { CarriedRun, PageData } from "../report/html/data.ts";

export interface Opened {
  selections: Selection[];
  recorded: ComparedMode[];
  tariff?: Tariff;
}

export interface Shown extends Opened {
  comparison: Comparison;
}

export function opened({ runs, recorded, tariff }: PageData): Opened {
  const selectionsOf = ({ name, modes, lines }: CarriedRun): Selection[] => {
    const run = parseRun(lines.split("\n"), name);
    return modes.map((mode) => ({ run, mode }));
  };
  const lender = recorded && selectionsOf(recorded)[0]!.run;
  return {
    selections: runs.flatMap(selectionsOf),
    recorded: lender ? compare(everyMode(lender)) : [],
    tariff,
  };
}

export async function compared(source: Opened): Promise<Shown> {
  return { ...source, comparison: await compareRuns(source.selections, source.tariff) };
}
