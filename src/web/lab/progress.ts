// A student's work in the page, and the changes that can be made to it. Nothing here touches the page.
import * as z from "zod";
import { modeStepOf, questionsOf } from "../../lab/course/lab.ts";
import type { Lab } from "../../lab/course/lab.ts";
import { LOOP_QUESTION } from "../../lab/course/loop-file.ts";
import { MODE_FILE } from "../../lab/course/mode-file.ts";
import { writtenMode } from "../../lab/marking/page-work.ts";
import { answered, submissionSchema } from "../../lab/marking/submission.ts";
import type { Submission } from "../../lab/marking/submission.ts";

/** A submission in the making. `typed` is what stands in a question's box, and has not been checked. */
export const progressSchema = submissionSchema.extend({
  answers: z.record(
    z.string(),
    submissionSchema.shape.answers.valueType.extend({ typed: z.string().optional() }),
  ),
});

export type Progress = z.infer<typeof progressSchema>;
type AnswerBox = Progress["answers"][string];

export function withBox(progress: Progress, name: string, change: Partial<AnswerBox>): Progress {
  const box = { ...progress.answers[name]!, ...change };
  return { ...progress, answers: { ...progress.answers, [name]: box } };
}

export function withAnswer(progress: Progress, name: string, typed: string): Progress {
  return withBox(progress, name, {
    ...answered(progress.answers[name], typed),
    typed: undefined,
  });
}

/** Whatever is typed is handed in, so that no answer is lost for want of a click. */
export function withAllTyped(progress: Progress): Progress {
  return Object.entries(progress.answers).reduce(
    (sofar, [name, { typed }]) => (typed === undefined ? sofar : withAnswer(sofar, name, typed)),
    progress,
  );
}

/** The text of the mode, as it stands in the editor. */
export function modeSource({ mode, modeDraft }: Progress, lab: Lab): string {
  return modeDraft ?? mode?.source ?? modeStepOf(lab)?.mode?.starter ?? "";
}

export interface Merged {
  /**
   * The merged work, with every clash settled one way or the other. With no clashes they are the
   * same.
   */
  keepingOurs: Progress;
  takingTheirs: Progress;
  /** Where both have work, and it differs. */
  clashes: { label: string; ours: string; theirs: string }[];
  /** How many blanks are filled. */
  added: number;
  /** How many answers are to questions that this lab does not ask, or that have changed. */
  leftOut: number;
}

/**
 * Merges a file's work into the page's. Clocks differ, so we cannot tell which is newer: blanks are
 * filled, and where both have an answer, the student chooses.
 */
export function merge(progress: Progress, file: Submission, lab: Lab): Merged {
  const own = withAllTyped(progress);
  const merged: Merged = {
    keepingOurs: progress,
    takingTheirs: progress,
    clashes: [],
    added: 0,
    leftOut: Object.values(file.answers).filter(({ last }) => last).length,
  };
  const offer = (label: string, ours: string, theirs: string, take: Change): void => {
    if (theirs === "" || theirs === ours) return;
    merged.takingTheirs = take(merged.takingTheirs);
    if (ours) return void merged.clashes.push({ label, ours, theirs });
    merged.keepingOurs = take(merged.keepingOurs);
    merged.added++;
  };

  let hasSameGoals = false;
  for (const { name, id, kind } of questionsOf(lab)) {
    const [ours, theirs] = [own.answers[name]!, file.answers[name]];
    if (theirs?.fingerprint !== ours.fingerprint) continue;
    hasSameGoals ||= kind === "mode";
    if (theirs.last) merged.leftOut--;
    offer(id, ours.last, theirs.last, (into) => {
      const first = into.answers[name]!.first ?? theirs.first;
      return withBox(into, name, { last: theirs.last, first, typed: undefined });
    });
  }

  const written = (work: Progress): string => writtenMode(work, lab);
  const { mode, modeDraft } = file;
  if (hasSameGoals)
    offer(MODE_FILE, written(own), written(file), (into) => ({ ...into, mode, modeDraft }));
  else if (written(file)) merged.leftOut++;
  for (const side of ["keepingOurs", "takingTheirs"] as const) {
    // Only submit can test the chat loop. Its record stays for as long as the program is the same.
    const source = withAllTyped(merged[side]).answers[LOOP_QUESTION]?.last;
    if (file.loop?.source.trim() === source) merged[side] = { ...merged[side], loop: file.loop };
  }
  return merged;
}

export type Change = (progress: Progress) => Progress;
