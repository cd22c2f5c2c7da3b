// Reads a student's folder, and notices work that is in the wrong place. Editors save under names
// of their own: Notepad adds .txt, and TextEdit .rtf. The work is then in a file beside the one
// that is marked, and the student has to be told so.
import { ifReadable, UsageError } from "../../core/errors.ts";
import { listed } from "../../core/words.ts";
import type { NamedMode } from "../../modes/mode.ts";
import { ANSWERS_FILE } from "../course/answers-file.ts";
import { modeStepOf } from "../course/lab.ts";
import type { Lab } from "../course/lab.ts";
import { MODE_FILE } from "../course/mode-file.ts";
import { parseAnswers } from "../course/parse-answers.ts";
import type { ParsedAnswers } from "../course/parse-answers.ts";
import { parseSpec, SPEC_FILE } from "../course/spec.ts";
import { notAStudent, ownCopyCommand } from "../course/student.ts";

/** The files that a student works in, wherever they are kept. A failure is a UsageError. */
export interface WorkFolder {
  names: string[];
  has(name: string): boolean;
  read(name: string): string;
  loadMode(name: string): Promise<NamedMode>;
}

const SAVED_ENDING = /\.(ya?ml|[cm]?[jt]s|py|txt|text|md|rtf|docx?|odt|pages)$/i;

export function readAnswers(folder: WorkFolder, lab: Lab): ParsedAnswers {
  const read = (name: string): ParsedAnswers => parseAnswers(folder.read(name), lab);
  const strays = lookalikes(folder, ANSWERS_FILE);
  const isReplaced = strays.length > 0 && !folder.has(ANSWERS_FILE);
  const { answers, problems } = isReplaced ? parseAnswers("", lab) : read(ANSWERS_FILE);

  const holdsMore = (name: string): boolean => {
    const other = ifReadable(() => read(name));
    // A file that is not plain text may hold anything.
    return !other || Object.entries(other.answers).some(([id, text]) => answers[id] !== text);
  };
  const stray = strays.find((name) => isReplaced || holdsMore(name));
  if (!stray) return { answers, problems };
  const advice = notMarked(stray, ANSWERS_FILE);
  if (Object.keys(answers).length === 0) {
    throw new UsageError(`${ANSWERS_FILE} ${isReplaced ? "is missing" : "is blank"}. ${advice}`);
  }
  return { answers, problems: [...problems, advice] };
}

export function strayModeWarnings(
  folder: WorkFolder,
  lab: Lab,
  source: string | undefined,
): string[] {
  const starter = modeStepOf(lab)?.mode?.starter;
  const isUntouched = starter !== undefined && (!source || source === starter);
  return isUntouched ? strayWarnings(folder, MODE_FILE) : [];
}

export function strayWarnings(folder: WorkFolder, wanted: string): string[] {
  return lookalikes(folder, wanted).map((name) => notMarked(name, wanted));
}

/** If this is not a student's own copy of the lab, says what to do in place of handing it in. */
export function wrongFolder(folder: WorkFolder, { spec }: Lab): string | undefined {
  const doubt = notAStudent(spec.student);
  if (!doubt) return undefined;
  const own = folder.names.filter((name) => {
    const file = `${name}/${SPEC_FILE}`;
    const other = folder.has(file) && ifReadable(() => parseSpec(folder.read(file), file));
    return other && !notAStudent(other.student);
  });
  const advice = own.length
    ? `Your own copy is ${listed(own, "or")}. Go into that folder with cd, and run this command there.`
    : `Make your own copy, with your id, and work in that:\nnode lab.mjs ${ownCopyCommand(folder.names)}`;
  return `Do not hand this in: ${doubt}.\n${advice}`;
}

function lookalikes(folder: WorkFolder, wanted: string): string[] {
  const stem = wanted.replace(/\.\w+$/, "");
  return folder.names.filter((name) => {
    const lower = name.toLowerCase();
    // Where case does not matter, Answers.yaml is the wanted file itself.
    const isItself = lower === wanted && folder.has(wanted);
    return !isItself && lower.startsWith(stem) && SAVED_ENDING.test(name);
  });
}

function notMarked(stray: string, wanted: string): string {
  return (
    `${stray} is not marked: only ${wanted} is. If your work is in ${stray}, ` +
    `save it as plain text under the name ${wanted}, with nothing after it.`
  );
}
