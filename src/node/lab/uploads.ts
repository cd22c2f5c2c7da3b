// Reads the files that students hand in.
import { basename } from "node:path";
import { setImmediate } from "node:timers/promises";
import { ifReadable } from "../../core/errors.ts";
import { studentKey } from "../../lab/course/student.ts";
import type { Upload } from "../../lab/gradebook/gradebook.ts";
import { parseSubmission } from "../../lab/marking/submission.ts";
import { readTextFile } from "../text-file.ts";

export const MOST_SUBMISSION_BYTES = 10_000_000;

export function uploadsOf(files: string[], signal: AbortSignal): Upload[] {
  return files.map((file) => ({
    file,
    name: basename(file),
    async read() {
      // Marking never waits for anything, so Ctrl-C needs this chance to be heard.
      await setImmediate();
      signal.throwIfAborted();
      return readUpload(file);
    },
  }));
}

export function isSubmissionOf(student: string, file: string): boolean {
  const key = ifReadable(() => studentKey(parseSubmission(readUpload(file), file).student));
  return key === studentKey(student);
}

function readUpload(file: string): string {
  return readTextFile(file, { maxBytes: MOST_SUBMISSION_BYTES });
}
