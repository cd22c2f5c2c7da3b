// The rules for a student's id, which chooses their variant and names their submission.
import * as z from "zod";
import { UsageError } from "../../core/errors.ts";

/** The id of the folder that an instructor hands out. Its scenarios are not varied. */
export const CLASS_COPY = "class-copy";
/** What the class copy's handout prints where a student must type an id. */
const PLACEHOLDER = "YOUR-ID";

const LONGEST_ID = 64;

export const studentSchema = z
  .string()
  .transform((typed) => typed.trim().replace(/\s+/g, " "))
  .refine((id) => studentKey(id) !== "" && id.length <= LONGEST_ID && !/\p{Cc}/u.test(id));

export function parseStudent(typed: string): string {
  const { data: id, error } = studentSchema.safeParse(typed);
  if (error) throw new UsageError(`A student id is 1 to ${LONGEST_ID} printable characters.`);
  return id;
}

/** "AB 123" and "ab123" are one student, with one variant. */
export function studentKey(id: string): string {
  return id
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s\p{Cf}]/gu, "");
}

export function isClassCopy(id: string): boolean {
  return studentKey(id) === CLASS_COPY;
}

/** `taken` lists the names that are in use in the folder. */
export function ownCopyCommand(taken: string[] = []): string {
  return `handout --student ${PLACEHOLDER} --out ${taken.includes("my-lab") ? "new-lab" : "my-lab"}`;
}

/** Course systems export ab1 as #ab1 or ab1@uni.edu. */
export function bareId(id: string): string {
  return studentKey(id).replace(/^#(?=.)|(?<=.)@.+/g, "");
}

/** Why an id cannot be a student's own, if it cannot. */
export function notAStudent(id: string): string | undefined {
  if (isClassCopy(id)) return "this is the class copy, which has no student id";
  if (studentKey(id) === studentKey(PLACEHOLDER)) return `${PLACEHOLDER} stands for a real id`;
  return undefined;
}

/** The id itself is inside the file, so the name only has to be one that every system accepts. */
export function submissionName(id: string): string {
  const name = id
    .replace(/[^\p{L}\p{M}\p{N}@.+-]|^[.-]/gu, "_")
    .replace(/^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))/i, "_");
  return `${name}.submission.json`;
}
