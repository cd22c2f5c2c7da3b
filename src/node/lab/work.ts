// Turns the work in a student's folder into the file to hand in, for `submit` and `see`.
import { join } from "node:path";
import { ifReadable, UsageError } from "../../core/errors.ts";
import { ANSWERS_FILE } from "../../lab/course/answers-file.ts";
import { buildLab } from "../../lab/course/lab.ts";
import type { Lab } from "../../lab/course/lab.ts";
import { SPEC_FILE, withoutSecrets } from "../../lab/course/spec.ts";
import { submissionName } from "../../lab/course/student.ts";
import { collectWork } from "../../lab/marking/collect.ts";
import type { CollectOptions } from "../../lab/marking/collect.ts";
import type { Feedback } from "../../lab/marking/feedback.ts";
import { markWork } from "../../lab/marking/marking.ts";
import { wrongFolder } from "../../lab/marking/work-folder.ts";
import { submissionText } from "../../lab/marking/submission.ts";
import { isVersion1Answers, withVersion1Labels } from "../../lab/marking/version-1.ts";
import { checkWritable, writeFile } from "../write-file.ts";
import { openFolder, readSpec } from "./folder.ts";
import { bundledScenario } from "./scenarios.ts";
import { earlierSubmission, isSubmissionOf } from "./submission-file.ts";

/** A folder's lab, with its questions labelled as they are in its answers.yaml. */
export async function openLab(folder: string): Promise<Lab> {
  const spec = readSpec(folder);
  if (!spec) {
    throw new UsageError(
      `There is no ${join(folder, SPEC_FILE)}, so this is not a lab folder. ` +
        "Use cd to go into the folder that handout wrote.",
    );
  }
  // Even in the solved folder, closing questions are left to grade.
  const lab = await buildLab(withoutSecrets(spec), bundledScenario);
  const { read } = openFolder(folder);
  const answers = ifReadable(() => read(ANSWERS_FILE)) ?? "";
  return isVersion1Answers(answers, read(SPEC_FILE)) ? withVersion1Labels(lab) : lab;
}

export function submissionFile(folder: string, { spec }: Lab): string {
  return join(folder, submissionName(spec.student));
}

export async function saveWork(
  folder: string,
  lab: Lab,
  options: CollectOptions = {},
): Promise<Feedback> {
  const { overwrite } = options;
  const file = submissionFile(folder, lab);
  const isEarlierCopy = (path: string): boolean => isSubmissionOf(lab.spec.student, path);
  checkWritable(file, { overwrite, isEarlierCopy });

  const work = openFolder(folder);
  const earlier = await earlierSubmission(lab, file);
  const { submission, warnings } = await collectWork(work, lab, earlier, options);
  writeFile(file, submissionText(submission), { overwrite, isEarlierCopy });
  return {
    marks: await markWork(lab, submission),
    warnings,
    file,
    instead: wrongFolder(work, lab),
  };
}
