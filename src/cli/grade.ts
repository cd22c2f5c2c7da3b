// The `grade` command: marks the submissions of a class.
import { join } from "node:path";
import { UsageError } from "../core/errors.ts";
import { count, listed } from "../core/words.ts";
import { flagAlike } from "../lab/gradebook/alike.ts";
import { fillColumn } from "../lab/gradebook/fill.ts";
import { gradeReport } from "../lab/gradebook/grade-report.ts";
import type { Grade } from "../lab/gradebook/grade.ts";
import { automaticTotal, gradeFiles, withoutClosing } from "../lab/gradebook/grade-files.ts";
import { GRADESCOPE_METADATA, gradescopeResults } from "../lab/gradebook/gradescope.ts";
import { matchClass } from "../lab/gradebook/match.ts";
import { studentPages } from "../lab/gradebook/student-page.ts";
import { addHandMarks, readWrittenMarks } from "../lab/gradebook/written-marks.ts";
import { writtenRows, writtenTable } from "../lab/gradebook/written.ts";
import { findUploads } from "../node/lab/find-submissions.ts";
import { editedRoster, readRoster } from "../node/lab/roster.ts";
import { programText } from "../node/programs.ts";
import { readTextFile } from "../node/text-file.ts";
import {
  checkWritable,
  isSameFile,
  makeFolder,
  writeFile,
  writeFiles,
} from "../node/write-file.ts";
import type { WriteOptions } from "../node/write-file.ts";
import { writeCsv } from "../report/formats/csv.ts";
import { writeHtml } from "../report/html/page.ts";
import type { CliContext } from "./context.ts";
import type { Flags, gradeFlags } from "./flags.ts";
import { chosenLab } from "./lab-spec.ts";
import { forExcel, openOutput, writeOptionsOf } from "./output.ts";

type GradeFlags = Flags<typeof gradeFlags>;

export async function grade(flags: GradeFlags, context: CliContext): Promise<void> {
  const { paths, out, written, column, steps, scenario, "written-marks": marksFile } = flags;
  const { notice } = context.ui;
  const format = flags.format ?? (column ? "gradebook" : undefined);
  const writing = { ...writeOptionsOf(flags), isReport: true };
  checkFlags({ ...flags, format }, writing);
  // With --format gradebook, --out is for the filled roster, and the report goes to the screen.
  const output = openOutput(
    format === "gradebook" ? {} : { ...flags, format: format === "gradescope" ? "json" : format },
    context,
  );
  const chosen = await chosenLab(
    { steps, scenario, questions: flags.questions, needsKey: true },
    context,
  );
  const lab = flags["skip-closing"] ? withoutClosing(chosen) : chosen;

  const { uploads, unopened } = await findUploads(paths, context.signal);
  unopened.forEach(notice);
  if (uploads.length === 0 && format !== "gradescope") {
    throw new UsageError(
      `There is no submission in ${listed(paths)}. Name the zip or the folder that holds the ID.submission.json files.`,
    );
  }
  const files = await gradeFiles(uploads, lab);
  const clues = {
    column: flags["roster-column"],
    typedIds: files.map(({ student }) => student),
    hasUploaders: uploads.some(({ uploader }) => uploader),
  };
  const roster = flags.roster ? readRoster(flags.roster, clues, notice) : undefined;
  const rows = matchClass(files, automaticTotal(lab), roster, flags.accept);

  const answers = writtenRows(rows);
  // Gradescope shows its notes to the student, who is not to learn what the model answer is.
  if (format !== "gradescope") flagAlike(answers);
  if (marksFile) {
    readWrittenMarks(readTextFile(marksFile, { allowDamage: true }), marksFile, answers, notice);
  }
  addHandMarks(rows, answers);

  const filling = column ? fillColumn(rows, roster!, column, flags["out-of"]) : undefined;
  const isWhole = !!flags.details || output.format !== "table" || (!!out && !filling);
  const report = gradeReport(rows, lab, {
    isWhole,
    writtenFile: written,
    account: filling?.account,
  });
  if (format === "gradescope")
    report.json = gradescopeResults(oneStudentsUploads(rows, flags.roster));

  if (filling && out) {
    writeFile(out, editedRoster(roster!, filling.edits), writing);
    notice(`Wrote ${out}`);
  }
  if (filling && !out) process.stdout.write(editedRoster(roster!, filling.edits));
  else await output.print(report);
  // When the output is a roster, CSV or JSON, the report's summary is not in it, so it is given as
  // notices.
  if (filling ? !out : ["csv", "json"].includes(output.format)) {
    for (const block of report.summary) {
      if (block.kind === "text" && (block.tone === "bad" || filling)) notice(block.text);
    }
  }
  if (written) {
    writeFile(written, forExcel(writeCsv(writtenTable(answers))), writing);
    notice(`Wrote ${count(answers.length, "written answer")} to ${written}`);
  }
  if (flags.feedback) {
    await writeFeedback(rows, flags.feedback, writing);
    notice(`Wrote ${count(rows.length, "feedback page")} in ${flags.feedback}`);
  }
}

/** Refuses what cannot work, before a whole class has been marked. */
function checkFlags(flags: GradeFlags, writing: WriteOptions): void {
  const { format, out, written, column, roster } = flags;
  const isGradebook = format === "gradebook";
  const mistakes: [unknown, string][] = [
    [flags["roster-column"] && !roster, "--roster-column needs --roster."],
    [column && !isGradebook, `--column is for --format gradebook, not ${format}.`],
    [flags["out-of"] && !isGradebook, "--out-of is for --format gradebook."],
    [isGradebook && !roster, "--format gradebook needs --roster, with the exported gradebook."],
    [isGradebook && !column, "--format gradebook needs --column, with the heading to fill."],
    [
      written && out && isSameFile(written, out),
      `--out and --written both name ${out}. Give each a file of its own.`,
    ],
  ];
  const mistake = mistakes.find(([isMade]) => isMade);
  if (mistake) throw new UsageError(mistake[1]);
  for (const file of [written, out]) if (file) checkWritable(file, writing);
}

/** On Gradescope itself, several files are one student's mistake, which the results must explain. */
function oneStudentsUploads(rows: Grade[], roster = ""): Grade[] {
  const handedIn = rows.filter(({ upload }) => upload);
  if (handedIn.length <= 1 || roster.endsWith(GRADESCOPE_METADATA)) return handedIn;
  throw new UsageError(
    `Gradescope takes one student's results at a time, and there are ${handedIn.length} submissions. Name one.`,
  );
}

async function writeFeedback(rows: Grade[], folder: string, writing: WriteOptions): Promise<void> {
  const pages: Record<string, string> = {};
  for (const [name, page] of studentPages(rows)) {
    pages[join(folder, name)] = await writeHtml(page, programText);
  }
  makeFolder(folder);
  writeFiles(pages, writing);
}
