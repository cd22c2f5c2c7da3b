// The `handout` command: writes a lab folder.
import { join, resolve, sep } from "node:path";
import { UsageError } from "../core/errors.ts";
import { labFiles } from "../lab/course/folder.ts";
import { shellWord } from "../lab/course/spec.ts";
import type { LabSpec } from "../lab/course/spec.ts";
import { stepsNamed } from "../lab/course/step-numbers.ts";
import { CLASS_COPY, isClassCopy, notAStudent, parseStudent } from "../lab/course/student.ts";
import { isSolvedFolder, writeFolder } from "../node/lab/folder.ts";
import { labPageText } from "../node/lab/page.ts";
import { labProgramText } from "../node/programs.ts";
import { runsModel } from "../providers/services.ts";
import { writeBlocks } from "../report/formats/terminal.ts";
import { text } from "../report/report.ts";
import type { CliContext } from "./context.ts";
import type { Flags, handoutFlags } from "./flags.ts";
import { refuseToStudents } from "./instructor-only.ts";
import { chosenLab } from "./lab-spec.ts";
import { terminalScreen } from "./output.ts";

export async function handout(
  flags: Flags<typeof handoutFlags>,
  context: CliContext,
): Promise<void> {
  const { out = "lab", solved = false, scenario, steps, questions, provider, host, model } = flags;
  const instructor = solved ? (context.instructor ?? refuseToStudents("--solved")) : undefined;
  const student = parseStudent(flags.student ?? CLASS_COPY);
  const live = provider || host || model ? checkLive({ provider, host, model }) : undefined;
  if (questions && !solved && resolve(questions).startsWith(join(resolve(out), sep))) {
    throw new UsageError(
      `${questions} holds your answers, and is inside ${out}, which is for students. Move it out, or name another folder with --out.`,
    );
  }
  // A solved folder may hold more than handout wrote, such as a class's marks, so it is never
  // reused for students.
  if (!solved && isSolvedFolder(out)) {
    throw new UsageError(
      `${out} is a solved folder, and would still hold answers after --overwrite. ` +
        "Name a new folder for students with --out, or delete this one first.",
    );
  }
  const lab = await chosenLab(
    { student, scenario, steps, live, questions, needsKey: solved },
    context,
  );
  const files = {
    ...labFiles(instructor ? await instructor.solve(lab) : lab),
    // A student makes a copy only to work in the terminal, so the students' lab.mjs cannot write
    // the page.
    ...(context.instructor && { "lab.html": await labPageText(lab) }),
    "lab.mjs": await labProgramText(solved ? "instructor" : "students"),
  };
  writeFolder(out, files, flags.overwrite);

  const classCopy = solved ? "your solved copy" : "the class copy";
  const whose = isClassCopy(student) ? classCopy : `the lab of ${student}`;
  const next = nextStep(out, student, solved, "lab.html" in files);
  const doubt = isClassCopy(student) ? undefined : notAStudent(student);
  const blocks = [
    text(`Wrote ${whose} in ${out}, with ${stepsNamed(lab.spec.steps)}.\n${next}`),
    ...(doubt ? [text(`But ${doubt}. Do it again with yours, and another --out.`, "bad")] : []),
  ];
  process.stdout.write(`${writeBlocks(blocks, terminalScreen())}\n`);
}

function nextStep(out: string, student: string, solved: boolean, hasPage: boolean): string {
  if (solved) {
    return (
      "It holds the answers, so keep it from students. When their files are in, go into it and run:\n" +
      "node lab.mjs grade FOLDER-OR-ZIP"
    );
  }
  if (hasPage && isClassCopy(student)) {
    return `Next, give students ${join(out, "lab.html")}. It is the whole lab, and needs only a browser. For a terminal, or to run Python, they need the whole folder.`;
  }
  return `Open ${join(out, "handout.html")}, and run its commands inside that folder.`;
}

function checkLive(live: LabSpec["live"]): LabSpec["live"] {
  if (!runsModel(live.provider)) {
    throw new UsageError("--provider is for the handout's live runs, so it cannot be scripted.");
  }
  for (const flag of ["host", "model"] as const) {
    if (shellWord.optional().safeParse(live[flag]).success) continue;
    throw new UsageError(
      `--${flag} is printed in every handout, so it may hold only letters, digits and . : / + - _ ` +
        "Leave out any password.",
    );
  }
  return live;
}
