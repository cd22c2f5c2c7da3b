// The `submit` command: marks a student's work, and writes the file to hand in.
import { UsageError } from "../core/errors.ts";
import { LOOP_FILE } from "../lab/course/loop-file.ts";
import type { LoopRunner } from "../lab/marking/collect-loop.ts";
import { feedbackReport } from "../lab/marking/feedback.ts";
import { openLab, saveWork, submissionFile } from "../node/lab/work.ts";
import { isSameFile } from "../node/write-file.ts";
import type { CliContext } from "./context.ts";
import type { Flags, submitFlags } from "./flags.ts";
import { openOutput } from "./output.ts";

export async function submit(flags: Flags<typeof submitFlags>, context: CliContext): Promise<void> {
  const { folder = ".", run, overwrite } = flags;
  const output = openOutput(flags, context);
  if (run && !run.toLowerCase().includes(LOOP_FILE)) {
    throw new UsageError(
      `Only ${LOOP_FILE} is handed in, so --run must start it: ${context.command("submit", "--run", `python3 ${LOOP_FILE}`)}`,
    );
  }
  const lab = await openLab(folder);
  const file = submissionFile(folder, lab);
  if (flags.out && isSameFile(flags.out, file)) {
    throw new UsageError(
      `--out is for the feedback, and ${file} is the file to hand in. Name another, or leave --out off.`,
    );
  }
  const runLoop: LoopRunner | undefined = run
    ? async () => (await import("../node/lab/try-loop.ts")).tryLoop(run, folder, context.signal)
    : undefined;
  const feedback = await saveWork(folder, lab, { runsMode: true, runLoop, overwrite });
  await output.print(feedbackReport(lab, feedback));
}
