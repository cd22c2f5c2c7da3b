// The file that a student hands in. It holds what they typed and what their mode sent, and no score.
import * as z from "zod";
import { messageSchema } from "../../core/scenario.ts";
import { questionsOf } from "../course/lab.ts";
import type { Lab } from "../course/lab.ts";
import { parseStoredJson } from "../course/stored-json.ts";
import { studentSchema } from "../course/student.ts";
import { fingerprintsOf } from "./fingerprint.ts";
import { loopRecordSchema } from "./loop-goals.ts";
import { judgeAnswer } from "./marking.ts";

export const SUBMISSION_VERSION = 2;
export const SUBMISSION_KIND = "history-lab submission";

const answerSchema = z.object({
  /** As typed, or "" for no answer. This is the one that is marked. */
  last: z.string(),
  /** The first that was checked or handed in. It is absent if there was none, or it is not known. */
  first: z.string().optional(),
});

export const submissionSchema = z.object({
  formatVersion: z.literal(SUBMISSION_VERSION),
  kind: z.literal(SUBMISSION_KIND),
  student: studentSchema,
  /** Every question in the student's copy, answered or not, by its name. */
  answers: z.record(z.string(), answerSchema.extend({ fingerprint: z.string() })),
  mode: z
    .object({
      /** For the instructor to read. It is never run. */
      source: z.string(),
      requests: z.array(z.array(messageSchema)),
      error: z.string().optional(),
    })
    .optional(),
  /** What the student's chat loop sent, when `submit --run` last tried it. */
  loop: loopRecordSchema.optional(),
  /** The mode's text, if it has been changed since it was run. It earns no marks. */
  modeDraft: z.string().optional(),
  /**
   * The names of the answers that came from the page, and are not in the student's folder. A file
   * that the page itself wrote has no such list.
   */
  keptFromPage: z.array(z.string()).optional(),
});

const savedSchema = z.discriminatedUnion("formatVersion", [
  submissionSchema,
  submissionSchema.extend({
    formatVersion: z.literal(1),
    steps: z.record(z.string().regex(/^\d$/), z.string()),
    answers: z.record(z.string(), z.string()),
  }),
]);

export type Answer = z.infer<typeof answerSchema>;
export type Submission = z.infer<typeof submissionSchema>;
/** A submission of any version. `upToDate` in version-1.ts makes a `Submission` of it. */
export type SavedSubmission = z.infer<typeof savedSchema>;

/** What a student has done so far. A submission is one. */
export interface Work extends Omit<Submission, "formatVersion" | "kind" | "student" | "answers"> {
  answers: Record<string, Answer & { fingerprint?: string }>;
}

/** The first answer that is not blank stays the first. */
export function answered(earlier: Answer | undefined, typed: string): Answer {
  const last = typed.trim();
  return { last, first: earlier?.first || last || undefined };
}

export async function submissionOf(lab: Lab, work: Work): Promise<Submission> {
  const fingerprints = await fingerprintsOf(lab);
  const answers = questionsOf(lab).map((question) => {
    const { name, kind } = question;
    const { last = "", first } = work.answers[name] ?? {};
    // A slip of the keyboard is not a prediction, so it is not kept as the first answer.
    const isSlip = kind !== "mode" && judgeAnswer(question, first ?? "").status === "unreadable";
    return [
      name,
      { last, first: isSlip ? undefined : first, fingerprint: fingerprints[name] ?? "" },
    ];
  });
  const opening = { formatVersion: SUBMISSION_VERSION, kind: SUBMISSION_KIND };
  const { student } = lab.spec;
  return submissionSchema.parse({
    ...work,
    ...opening,
    student,
    answers: Object.fromEntries(answers),
  });
}

export function submissionText(submission: Submission): string {
  return `${JSON.stringify(submission, null, 2)}\n`;
}

export function parseSubmission(
  source: string,
  file: string,
  advice = "Ask for the file that the lab's page or submit writes.",
): SavedSubmission {
  return parseStoredJson(source, file, savedSchema, {
    version: SUBMISSION_VERSION,
    advice,
  });
}
