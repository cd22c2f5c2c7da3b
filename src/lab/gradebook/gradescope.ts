import { visible } from "../../report/formats/cells.ts";
import type { Mark } from "../marking/marking.ts";
import type { Grade } from "./gradebook.ts";

const OPENINGS: Partial<Record<Mark["status"], string>> = {
  blank: "Not answered.",
  unreadable: "Could not read this answer.",
};

/** Gradescope's results.json. It has no way to say "unknown", so 0 comes with its reason. */
export function gradescopeResults(row: Grade | undefined): object {
  const notes = row?.notes ?? ["There is no submission here. Upload the file that submit writes."];
  const opening = row && row.score !== null ? `Marked as ${row.student}.` : "Not marked.";
  return {
    score: row?.score ?? 0,
    output: visible([opening, ...notes].join("\n")),
    output_format: "text",
    test_output_format: "text",
    tests: (row?.questions ?? [])
      .filter(({ maxScore }) => maxScore > 0)
      .map(({ id, score, maxScore, status, hint }) => ({
        name: `Question ${id}`,
        score,
        max_score: maxScore,
        status: status === "right" ? "passed" : "failed",
        output: visible([OPENINGS[status], hint].filter(Boolean).join(" ")),
      })),
  };
}
