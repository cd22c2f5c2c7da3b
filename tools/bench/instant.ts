import { deepStrictEqual } from "node:assert";
import { join } from "node:path";
import { packageRoot } from "../../src/node/bundled.ts";
import { contenders, promptfooEnv } from "./contenders.ts";
import { oursIn, promptfooIn } from "./install.ts";
import { instantServer } from "./instant-server.ts";
import { madeUpScenario } from "./made-up.ts";
import { measure, megabytes, printTable, race, ratio, seconds, VERSUS } from "./measure.ts";
import type { Measurement } from "./measure.ts";

/** With a server that answers at once, all of the time is the program's own. */
export async function benchInstant(folder: string): Promise<void> {
  const url = await instantServer();
  const rows: string[][] = [];
  for (const turns of [5, 40, 400]) {
    const job = contenders({
      folder,
      url,
      model: "instant",
      numCtx: 100_000,
      scenario: madeUpScenario(turns),
    });
    // promptfoo's first run also builds a database, and ours fills Node's cache of compiled code.
    await Promise.all([job.promptfoo(), job.ours()]);
    const { promptfoo, bare, ours } = await race(job);
    deepStrictEqual([promptfoo.totals, ours.totals], [bare.totals, bare.totals]);
    const all = [promptfoo, bare, ours];
    rows.push([`${turns} turns`, ...all.map(seconds), ratio(promptfoo.seconds, ours.seconds)]);
    if (turns < 400) continue;
    const [theirFile, ourFile] = [promptfoo.fileBytes / 1e6, ours.fileBytes / 1e6];
    rows.push(
      [
        "Its memory",
        ...all.map((run) => megabytes(run.megabytes)),
        ratio(promptfoo.megabytes, ours.megabytes),
      ],
      ["Its file", megabytes(theirFile), "", megabytes(ourFile), ratio(theirFile, ourFile)],
    );
  }

  const ravi = ["ravi", "--results", join(folder, "results")];
  const installed = (): Promise<Measurement> =>
    measure({ argv: [oursIn(folder), ...ravi], cwd: folder });
  await installed();
  const { version, ...ours } = await race({
    version: () =>
      measure({ argv: [promptfooIn(folder), "--version"], cwd: folder, env: promptfooEnv(folder) }),
    "history-lab ravi": installed,
    "npm run experiment ravi": () =>
      measure({ argv: ["npm", "run", "experiment", "--", ...ravi], cwd: packageRoot }),
  });
  for (const [command, run] of Object.entries(ours)) {
    const work = `Its --version; our ${command}, with no model`;
    rows.push([work, seconds(version), "", seconds(run), ratio(version.seconds, run.seconds)]);
  }
  printTable(VERSUS, rows);
}
