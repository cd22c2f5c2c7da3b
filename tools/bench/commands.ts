import { cpSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../../src/node/bundled.ts";
import { oursIn } from "./install.ts";
import { instantServer } from "./instant-server.ts";
import { writeMadeUpClass } from "./made-up-class.ts";
import { madeUpScenario } from "./made-up.ts";
import { measure, megabytes, printTable, race, seconds, workFolder } from "./measure.ts";
import type { Measurement } from "./measure.ts";

/** Each command on a small input both ways, and then installed, on a large one and on ten times that. */
export async function benchCommands(folder: string): Promise<void> {
  const url = await instantServer();
  const installed = (cwd: string, line: string): Promise<Measurement> =>
    measure({ argv: [oursIn(folder), ...line.split(" ")], cwd });
  const viaNpm = (cwd: string, line: string): Promise<Measurement> =>
    measure({
      argv: ["npm", "--prefix", packageRoot, "run", "-s", "experiment", "--", ...line.split(" ")],
      cwd,
    });
  const play = "s.json --provider scripted --num-ctx 1000000";

  const prepare = async (turns: number, runs: number, submissions: number): Promise<string> => {
    const cwd = workFolder(folder);
    writeFileSync(join(cwd, "s.json"), JSON.stringify(madeUpScenario(turns)));
    await installed(cwd, `${play} --results one`);
    await installed(cwd, "ravi --provider scripted --results many");
    const run = join(cwd, "many", readdirSync(join(cwd, "many"))[0]!);
    for (let copy = 1; copy < runs; copy++) cpSync(run, join(cwd, "many", `${copy}.jsonl`));
    await writeMadeUpClass(cwd, submissions);
    return cwd;
  };
  const [small, large, tenTimes] = [
    await prepare(5, 1, 1),
    await prepare(200, 100, 20),
    await prepare(2000, 1000, 200),
  ];

  let handouts = 0;
  const sized: Record<string, string> = {
    "run, scripted": `${play} --results scratch`,
    ...Object.fromEntries(
      ["table", "markdown", "csv", "json", "html"].map((format) => [
        `show, ${format}`,
        `show --results one --format ${format}`,
      ]),
    ),
    compare: "compare s --results one",
    list: "list --results many",
    "grade, a folder": "grade class",
    "grade, a zip": "grade class.zip",
    "grade, a zip into a gradebook":
      "grade class.zip --roster export.csv --column Lab --out-of 10 --out filled.csv",
  };
  const fixed: Record<string, () => string> = {
    // Its larger sizes are a part of their own.
    sweep: () => "sweep s.json",
    formula: () => "formula --system 35 --user 20 --reply 28 --turns 10",
    "chat, to its first prompt": () => `chat --host ${url} --model instant --results scratch`,
    handout: () => `handout --out handout${handouts++}`,
    submit: () => "submit lab",
  };

  const rows: string[][] = [];
  const withMemory = (run: Measurement): string => `${seconds(run)}, ${megabytes(run.megabytes)}`;
  for (const [name, line] of Object.entries(sized)) {
    const runs = await race({
      npm: () => viaNpm(small, line),
      small: () => installed(small, line),
      large: () => installed(large, line),
      npmTenTimes: () => viaNpm(tenTimes, line),
      tenTimes: () => installed(tenTimes, line),
    });
    rows.push([
      name,
      seconds(runs.npm),
      seconds(runs.small),
      withMemory(runs.large),
      withMemory(runs.tenTimes),
      seconds(runs.npmTenTimes),
    ]);
  }
  for (const [name, line] of Object.entries(fixed)) {
    const runs = await race({
      npm: () => viaNpm(small, line()),
      small: () => installed(small, line()),
    });
    rows.push([name, seconds(runs.npm), seconds(runs.small), "", "", ""]);
  }
  printTable(
    ["Command", "Small, npm run", "Small", "Large", "Ten times that", "The same, npm run"],
    rows,
  );
}
