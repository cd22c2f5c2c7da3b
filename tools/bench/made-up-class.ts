// A class that has handed in the lab: as a folder, as Canvas's zip of it, and as its gradebook.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { zipSync } from "fflate";
import { labFiles } from "../../src/lab/course/folder.ts";
import { buildLab } from "../../src/lab/course/lab.ts";
import { DEFAULT_SPEC } from "../../src/lab/course/spec.ts";
import { solve } from "../../src/lab/key/solve.ts";
import { writeFolder } from "../../src/node/lab/folder.ts";
import { bundledScenario } from "../../src/node/lab/scenarios.ts";
import { saveWork } from "../../src/node/lab/work.ts";

/** Writes class/, class.zip and export.csv, and leaves the last student's work in lab/. */
export async function writeMadeUpClass(cwd: string, size: number): Promise<void> {
  mkdirSync(join(cwd, "class"));
  const download: Record<string, Uint8Array> = {};
  const gradebook = ["Student,ID,SIS Login ID,Section,Lab (1)", "    Points Possible,,,,10.00"];
  for (let number = 1; number <= size; number++) {
    const file = await handIn(join(cwd, "lab"), `s${number}`);
    const [name, bytes] = [basename(file), readFileSync(file)];
    writeFileSync(join(cwd, "class", name), bytes);
    download[`student_${number}_${number + 9000}_${name}`] = bytes;
    gradebook.push(`Student ${number},${number},s${number},A,`);
  }
  writeFileSync(join(cwd, "class.zip"), zipSync(download));
  writeFileSync(join(cwd, "export.csv"), gradebook.join("\n"));
}

/** As `handout --solved` and `submit` do, but without bundling a lab.mjs for each student. */
async function handIn(folder: string, student: string): Promise<string> {
  const lab = await buildLab({ ...DEFAULT_SPEC, student }, bundledScenario);
  rmSync(folder, { recursive: true, force: true });
  writeFolder(folder, labFiles(solve(lab)));
  return (await saveWork(folder, lab, { runsMode: true })).file;
}
