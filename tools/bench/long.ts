// Each kind of mode on the longest scenario that is allowed, and on a tenth of it, with no model.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { LIMITS } from "../../src/core/limits.ts";
import { figure } from "../../src/core/words.ts";
import { oursIn } from "./install.ts";
import { madeUpScenario } from "./made-up.ts";
import { measure, megabytes, printTable, race, seconds, workFolder } from "./measure.ts";

const MODES = ["all", "user-only", "all+mask2", "halve2000", "pairs3+search", "best1000"];
const LENGTHS = [LIMITS.turns / 10, LIMITS.turns];

export async function benchLong(folder: string): Promise<void> {
  const cwd = workFolder(folder);
  for (const turns of LENGTHS)
    writeFileSync(join(cwd, `${turns}.json`), JSON.stringify(madeUpScenario(turns)));
  const rows: string[][] = [];
  for (const mode of MODES) {
    const row = [mode];
    for (const turns of LENGTHS) {
      const argv = [
        oursIn(folder),
        `${turns}.json`,
        mode,
        "--provider=scripted",
        "--num-ctx=1000000",
      ];
      const { ours } = await race({ ours: () => measure({ argv, cwd }) });
      row.push(`${seconds(ours)}, ${megabytes(ours.megabytes)}`);
    }
    rows.push(row);
  }
  printTable(["Mode", ...LENGTHS.map((turns) => `${figure(turns)} turns`)], rows);
}
