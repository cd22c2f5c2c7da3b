// A student may begin in lab.html, and put its download in their folder. `submit` writes a file of the
// same name, so it has to keep the work that the folder's own files know nothing about.
import { UsageError } from "../../core/errors.ts";
import { listed } from "../../core/words.ts";
import { modeStepOf, questionsOf } from "../course/lab.ts";
import type { Lab } from "../course/lab.ts";
import { LOOP_QUESTION } from "../course/loop-file.ts";
import { MODE_FILE } from "../course/mode-file.ts";
import { fileOf } from "../course/question.ts";
import { submissionName } from "../course/student.ts";
import type { Submission } from "./submission.ts";

/**
 * Fills the blanks of `own`, which was made from the folder, with the page's work in `earlier`.
 * If some of that cannot be kept, it fails unless the student has said to `overwrite` it.
 */
export function withPageWork(
  own: Submission,
  earlier: Submission | undefined,
  lab: Lab,
  overwrite = false,
): { submission: Submission; warnings: string[] } {
  const keptFromPage: string[] = [];
  const submission = { ...own, answers: { ...own.answers }, keptFromPage };
  if (!earlier) return { submission, warnings: [] };

  const isDownload = !earlier.keptFromPage;
  const clashes: string[] = [];
  const isToKeep = (
    name: string,
    ours: string,
    theirs: string,
    isSameQuestion: boolean,
  ): boolean => {
    const isFromPage = isDownload || earlier.keptFromPage?.includes(name);
    if (!isFromPage || theirs === "" || theirs === ours) return false;
    if (ours === "" && isSameQuestion) {
      keptFromPage.push(name);
      return true;
    }
    // If the page's answer was only kept by an earlier submit, the folder's is newer, and wins. If
    // the file is the page's own download, either may be newer, so the student has to choose.
    if (isDownload || ours === "") clashes.push(name);
    return false;
  };
  const isSame = (name: string): boolean =>
    own.answers[name]?.fingerprint === earlier.answers[name]?.fingerprint;

  for (const [name, answer] of Object.entries(earlier.answers)) {
    if (!isToKeep(name, own.answers[name]?.last ?? "", answer.last, isSame(name))) continue;
    submission.answers[name] = answer;
    if (name === LOOP_QUESTION) submission.loop = earlier.loop;
  }
  const hasSameGoals = questionsOf(lab).some(({ kind, name }) => kind === "mode" && isSame(name));
  if (isToKeep(MODE_FILE, writtenMode(own, lab), writtenMode(earlier, lab), hasSameGoals)) {
    Object.assign(submission, { mode: earlier.mode, modeDraft: earlier.modeDraft });
  }

  if (clashes.length > 0 && !overwrite) {
    throw new UsageError(
      `${submissionName(own.student)} has work from the lab's page that differs from this folder's: ` +
        `${labelled(clashes, lab)}. Nothing was written.\n` +
        "To use the page's, clear those answers in this folder, or hand that file in as it is.\n" +
        "To use this folder's, run: node lab.mjs submit --overwrite",
    );
  }
  const note = `Your work from the lab's page is kept for ${labelled(keptFromPage, lab)}, until you answer in this folder.`;
  return { submission, warnings: keptFromPage.length > 0 ? [note] : [] };
}

/** The student's mode, or "" if it is still the starter. */
export function writtenMode({ mode, modeDraft }: Submission, lab: Lab): string {
  const source = (modeDraft ?? mode?.source ?? "").trim();
  return source === modeStepOf(lab)?.mode?.starter.trim() ? "" : source;
}

/** ["doubling", "chat-loop"] → "3c and chat.py" */
function labelled(names: string[], lab: Lab): string {
  const labels = new Map(questionsOf(lab).map((asked) => [asked.name, fileOf(asked) ?? asked.id]));
  return listed(names.map((name) => labels.get(name) ?? name));
}
