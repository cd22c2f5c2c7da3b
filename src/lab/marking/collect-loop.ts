// Takes a student's chat loop from their folder, with the record of its last test if that still holds.
import { ifReadable, UsageError } from "../../core/errors.ts";
import { questionsOf } from "../course/lab.ts";
import type { Lab } from "../course/lab.ts";
import { LOOP_FILE, LOOP_QUESTION, STARTER_LOOP } from "../course/loop-file.ts";
import type { LoopRecord } from "./loop-goals.ts";
import { strayWarnings } from "./work-folder.ts";
import type { WorkFolder } from "./work-folder.ts";

export type LoopRunner = () => Promise<LoopRecord["trials"]>;

interface CollectedLoop {
  /** Empty until the student has changed the file. */
  source: string;
  record?: LoopRecord;
  warnings: string[];
}

/** The program is run only if there is a `run`. */
export async function collectLoop(
  folder: WorkFolder,
  lab: Lab,
  earlier: LoopRecord | undefined,
  run?: LoopRunner,
): Promise<CollectedLoop> {
  const warnings: string[] = [];
  if (!questionsOf(lab).some(({ name }) => name === LOOP_QUESTION)) {
    if (run) throw new UsageError("This lab has no chat loop to write, so leave --run off.");
    return { source: "", warnings };
  }
  const read = (): string => folder.read(LOOP_FILE).trim();
  const source = run ? read() : (ifReadable(read, (problem) => warnings.push(problem)) ?? "");
  const isUntouched = source === "" || source === STARTER_LOOP.trim();
  if (isUntouched) warnings.push(...strayWarnings(folder, LOOP_FILE));

  const kept = earlier?.source === source ? earlier : undefined;
  const record = run ? { source, trials: await run() } : kept;
  return { source: isUntouched ? "" : source, record, warnings };
}
