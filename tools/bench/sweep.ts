// `sweep` and asks, each at one size and at ten times that.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { figure } from "../../src/core/words.ts";
import { oursIn } from "./install.ts";
import { CONVERSATIONS, writeMadeUpSet } from "./made-up-set.ts";
import { madeUpScenario } from "./made-up.ts";
import { measure, megabytes, printTable, race, seconds, workFolder } from "./measure.ts";

const TURNS = Number(process.env.BENCH_TURNS ?? 1000);
const PRICES = "--prices=2.5,1.25,10";

export async function benchSweep(folder: string): Promise<void> {
  const cwd = workFolder(folder);
  const save = (scenario: object): void =>
    writeFileSync(join(cwd, "s.json"), JSON.stringify(scenario));
  const rows: string[][] = [];
  async function time(
    work: string,
    most: number,
    line: string,
    write: (size: number) => void,
  ): Promise<void> {
    const argv = [oursIn(folder), ...line.split(" "), "--tokenizer=o200k"];
    const row = [work];
    for (const size of [most / 10, most].map(Math.ceil)) {
      write(size);
      const { ours } = await race({ ours: () => measure({ argv, cwd }) });
      row.push(figure(size), `${seconds(ours)}, ${megabytes(ours.megabytes)}`);
    }
    rows.push(row);
  }

  await time("sweep: turns", TURNS, `sweep s.json ${PRICES}`, (turns) =>
    save(madeUpScenario(turns)),
  );
  const [set, sweepSet] = [join(cwd, "set.jsonl"), `sweep set.jsonl ${PRICES}`];
  await time("sweep: conversations, with checks", CONVERSATIONS / 10, sweepSet, (size) =>
    writeFileSync(set, Array.from({ length: size }, (_, at) => checkedLine(at)).join("\n")),
  );
  await time("sweep: an agent's conversations", CONVERSATIONS, sweepSet, (size) =>
    writeMadeUpSet(set, size),
  );
  const play = "s.json all pairs3+search best1000 --provider=scripted --num-ctx=1000000";
  await time("Three modes: asks, after 200 turns", TURNS, play, (asks) =>
    save({ ...madeUpScenario(200), asks: madeUpAsks(asks, 200) }),
  );
  printTable(["Work", "Size", "history-lab", "Ten times that", "history-lab"], rows);
}

/** Twelve turns and two asks. No conversation has a message of another's. */
function checkedLine(conversation: number): string {
  const scenario = { ...madeUpScenario(12), asks: madeUpAsks(2, 12) };
  return JSON.stringify(scenario).replaceAll("item", `case${conversation}item`);
}

/** Each asks about one of the turns of `madeUpScenario`. */
function madeUpAsks(asks: number, turns: number): object[] {
  return Array.from({ length: asks }, (_, at) => {
    const about = (7 * at + 2) % turns;
    return { user: `Question ${at}: what was said of item${about}?`, evidence: [about + 1] };
  });
}
