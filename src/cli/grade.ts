import { existsSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { messageOf, UsageError } from "../errors.ts";
import { findSubmissions } from "../lab/find-submissions.ts";
import { gradeReport } from "../lab/grade-report.ts";
import { againstRoster, gradeAll } from "../lab/gradebook.ts";
import { gradescopeResults } from "../lab/gradescope.ts";
import { readRoster } from "../lab/roster.ts";
import { writtenAnswers } from "../lab/written.ts";
import { writeCsv } from "../report/formats/csv.ts";
import { count, listed } from "../words.ts";
import type { CliContext } from "./context.ts";
import type { Flags, gradeFlags } from "./flags.ts";
import { chosenLab } from "./lab-spec.ts";
import { forExcel, openOutput } from "./output.ts";

export async function grade(
  flags: Flags<typeof gradeFlags> & { paths?: string[] },
  context: CliContext,
): Promise<void> {
  const { paths = [], format, out, written, steps, scenario } = flags;
  const { notice } = context.ui;
  const output = openOutput({ format: format === "gradescope" ? "json" : format, out }, context);
  if (written && (existsSync(written) || (out && resolve(out) === resolve(written)))) {
    throw new UsageError(
      `${written} is taken, and may hold your marks. Give --written a new name.`,
    );
  }
  if (flags["roster-column"] && !flags.roster)
    throw new UsageError("--roster-column needs --roster.");
  const lab = await chosenLab({ steps, scenario }, context);

  const { files, unopened } = findSubmissions(paths);
  unopened.forEach(notice);
  if (files.length === 0 && format !== "gradescope") {
    throw new UsageError(
      `There is no submission in ${listed(paths)}. Name the unzipped folder that holds the ID.submission.json files.`,
    );
  }
  let rows = await gradeAll(files, lab, context.signal);
  if (flags.roster) {
    const handedIn = rows.map(({ student }) => student);
    rows = againstRoster(
      rows,
      readRoster(flags.roster, flags["roster-column"], handedIn, notice),
      lab,
    );
  }

  if (format === "gradescope") {
    const handedIn = rows.filter(({ file }) => file !== null);
    if (handedIn.length > 1) {
      throw new UsageError(
        `Gradescope takes one student's results at a time, and there are ${handedIn.length} submissions. Name one.`,
      );
    }
    output.write(`${JSON.stringify(gradescopeResults(handedIn[0]), null, 2)}\n`);
  } else {
    const report = gradeReport(rows, lab);
    await output.print(report);
    // These formats have no place for what the table says under it.
    if (["csv", "json"].includes(output.format)) {
      for (const block of report.summary)
        if (block.kind === "text" && block.tone === "bad") notice(block.text);
    }
  }
  if (!written) return;
  const table = writtenAnswers(rows, lab);
  try {
    writeFileSync(written, forExcel(writeCsv(table)), { flag: "wx" });
  } catch (error) {
    throw new UsageError(
      `Cannot write ${written}: ${messageOf(error)}. Name another with --written.`,
    );
  }
  notice(`Wrote ${count(table.rows.length, "written answer")} to ${written}`);
}
