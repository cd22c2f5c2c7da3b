// Reads and writes the files of a Gradescope autograder, which marks one upload at a time and shows
// the results to the student.
import * as z from "zod";
import { visible } from "../../report/formats/cells.ts";
import { parseStoredJson } from "../course/stored-json.ts";
import { studentKey } from "../course/student.ts";
import type { Mark } from "../marking/marking.ts";
import type { Grade } from "./grade.ts";
import type { Roster } from "./roster.ts";

export const GRADESCOPE_METADATA = "submission_metadata.json";

const metadataSchema = z.object({
  users: z.array(z.object({ email: z.string(), sid: z.coerce.string().nullish() })),
});

const OPENINGS: Partial<Record<Mark["status"], string>> = {
  blank: "Not answered.",
  unreadable: "Could not read this answer.",
  "set-aside": "This question has changed since you answered it.",
};

/** A roster of just the uploader, so that a file with any other id is not on it. */
export function gradescopeRoster(source: string, file: string): Roster {
  const advice = "Name the file that Gradescope writes in /autograder.";
  const { users } = parseStoredJson(source, file, metadataSchema, { version: Infinity, advice });
  const students = users.map(({ email, sid }) => {
    return {
      id: email,
      row: [email],
      otherIds: sid ? [studentKey(sid)] : [],
      isTestStudent: false,
    };
  });
  return { file, sheet: { delimiter: ",", rows: [] }, headings: [], idColumn: 0, students };
}

/** Gradescope's results.json. It has no way to say "unknown", so 0 comes with its reason. */
export function gradescopeResults(uploads: Grade[]): object {
  const row = uploads.length === 1 ? uploads[0] : undefined;
  const found = uploads.length > 1 ? "more than one submission" : "no submission";
  const isMarked = !!row && row.score !== null && !row.flags.includes("unknown");
  const lines = [
    isMarked ? `Marked as ${row.student}.` : "Not marked.",
    ...(row?.notes ?? [`There is ${found} here. Upload just your .submission.json file.`]),
    ...(row?.flags.includes("unknown")
      ? [`Do the lab under your own id, not ${row.student}.`]
      : []),
  ];
  return {
    score: isMarked ? row.score : 0,
    output: visible(lines.join("\n")),
    output_format: "text",
    test_output_format: "text",
    tests: (isMarked ? row.questions : [])
      .filter(({ maxScore }) => maxScore > 0)
      .map(({ id, kind, score, maxScore, status, hint }) => ({
        name: `Question ${id}`,
        score,
        max_score: maxScore,
        status: score === maxScore ? "passed" : "failed",
        output: visible([OPENINGS[status], hint].filter(Boolean).join(" ")),
        // Otherwise a student could upload guesses until one passed.
        visibility: kind === "closing" ? "after_published" : "visible",
      })),
  };
}
