import { deepStrictEqual } from "node:assert";
import { join } from "node:path";
import { packageRoot } from "../../src/node/bundled.ts";
import { contenders, promptfooEnv } from "./contenders.ts";
import { promptfooIn } from "./install.ts";
import { instantServer } from "./instant-server.ts";
import { madeUpScenario } from "./made-up.ts";
import { measure, megabytes, printTable, race, seconds, verdict, VERSUS } from "./measure.ts";

/** With a server that answers at once, all of the time is the program's own. */
export async function benchInstant(folder: string): Promise<void> {
  const url = await instantServer();
  const rows: string[][] = [];
  for (const [turns, target] of [
    [5, 4],
    [40, 5],
    [400, 10],
  ] as const) {
    const job = contenders({
      folder,
      url,
      model: "instant",
      numCtx: 100_000,
      scenario: madeUpScenario(turns),
    });
    await job.promptfoo(); // Its first run also builds a database.
    const { promptfoo, bare, ours } = await race(job);
    deepStrictEqual([promptfoo.totals, ours.totals], [bare.totals, bare.totals]);
    const all = [promptfoo, bare, ours];
    rows.push([
      `${turns} turns`,
      ...all.map(seconds),
      ...verdict(promptfoo.seconds, ours.seconds, target),
    ]);
    if (turns < 400) continue;
    const [theirFile, ourFile] = [promptfoo.fileBytes / 1e6, ours.fileBytes / 1e6];
    rows.push(
      [
        "Its memory",
        ...all.map((run) => megabytes(run.megabytes)),
        ...verdict(promptfoo.megabytes, ours.megabytes, 3),
      ],
      [
        "Its file",
        megabytes(theirFile),
        "",
        megabytes(ourFile),
        ...verdict(theirFile, ourFile, 20),
      ],
    );
  }

  const ravi = ["npm", "run", "experiment", "ravi", "--", "--results", join(folder, "results")];
  const { version, embedded } = await race({
    version: () =>
      measure({ argv: [promptfooIn(folder), "--version"], cwd: folder, env: promptfooEnv(folder) }),
    embedded: () => measure({ argv: ravi, cwd: packageRoot }),
  });
  rows.push([
    "Its --version; our npm run experiment ravi",
    seconds(version),
    "",
    seconds(embedded),
    ...verdict(version.seconds, embedded.seconds, 1),
  ]);
  printTable(VERSUS, rows);
}
