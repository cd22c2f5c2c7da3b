// A large log under `all` and three token budgets, beside LangChain.js's trimMessages.
import { deepStrictEqual } from "node:assert";
import { copyFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { ModeTotals } from "../../src/analysis/set/tally.ts";
import { figure } from "../../src/core/words.ts";
import { langChainIn, oursIn } from "./install.ts";
import { CONVERSATIONS, writeMadeUpSet } from "./made-up-set.ts";
import { measure, megabytes, printTable, race, ratio, seconds, workFolder } from "./measure.ts";
import type { Measurement } from "./measure.ts";

const BUDGETS = ["2000", "3000", "4000"];
const PRICES = "--prices=2.5,1.25,10";

export async function benchSet(folder: string): Promise<void> {
  const cwd = workFolder(folder);
  const peer = join(langChainIn(folder), "trim-messages.mjs");
  copyFileSync(fileURLToPath(new URL("trim-messages.mjs", import.meta.url)), peer);
  const modes = ["all", ...BUDGETS.map((budget) => `tokens${budget}`)];
  const ours = (...flags: string[]): Promise<Measurement> =>
    measure({
      argv: [oursIn(folder), "set.jsonl", ...modes, "--tokenizer=o200k", "--format=json", ...flags],
      cwd,
    });
  const make = (conversations: number): string => {
    writeMadeUpSet(join(cwd, "set.jsonl"), conversations);
    return `${figure(conversations)} conversations, ${megabytes(statSync(join(cwd, "set.jsonl")).size / 1e6)}`;
  };
  const both = (run: Measurement): string => `${seconds(run)}, ${megabytes(run.megabytes)}`;

  const work = make(CONVERSATIONS);
  const { theirs, counted, priced } = await race({
    theirs: () => measure({ argv: [process.execPath, peer, "set.jsonl", ...BUDGETS], cwd }),
    counted: () => ours(),
    priced: () => ours(PRICES),
  });
  deepStrictEqual(totalsOf(counted), totalsOf(theirs), "The two did not do the same work.");
  const tenTimes = make(10 * CONVERSATIONS);
  printTable(
    ["Work", "LangChain.js", "history-lab", "Ratio"],
    [
      [work, both(theirs), both(counted), ratio(theirs.seconds, counted.seconds)],
      [
        "The same, with a bill and its cache",
        "",
        both(priced),
        ratio(theirs.seconds, priced.seconds),
      ],
      [`${tenTimes}, with a bill, run once`, "", both(await ours(PRICES)), ""],
    ],
  );
}

function totalsOf({ stdout }: Measurement): unknown[] {
  const { modes } = JSON.parse(stdout) as { modes: ModeTotals[] };
  return modes.map(({ mode, requests, totalPromptTokens }) => [mode, requests, totalPromptTokens]);
}
