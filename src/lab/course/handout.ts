// The handout as Markdown, in pieces that the page can style one by one.
import { count } from "../../core/words.ts";
import { escapeMarkdown } from "../../report/formats/markdown.ts";
import type { Lab, LabPart, LabStep, NumberedQuestion } from "./lab.ts";
import { liveCommand, liveFlags } from "./live.ts";
import { answerTo, fileOf } from "./question.ts";
import { isExtension } from "./step-numbers.ts";
import { commandBlock, isExperiment } from "./step.ts";
import { isClassCopy, ownCopyCommand, submissionName } from "./student.ts";

export const TITLE = "Lab: what a chat model remembers";
/** A solved folder is known by these words in its handout. */
export const SOLVED_WARNING = "For the instructor: it holds the answers.";

export interface HandoutPiece {
  style: "text" | "question" | "checkpoint" | "live";
  markdown: string;
  /** How many lines to leave below it on paper. */
  blankLines?: number;
}

export function handoutPieces(lab: Lab): HandoutPiece[] {
  const steps = lab.steps.flatMap((step) => [`## ${headingOf(step)}`, ...step.parts]);
  const parts = [...opening(lab), ...steps, ...handingIn(lab)];
  const pieces = parts.flatMap((part, at) =>
    sharesCommand(part, parts[at - 1]) ? [] : piece(part, lab.isSolved),
  );
  return [...pieces, ...ownModel(lab)];
}

export function handoutMarkdown(pieces: HandoutPiece[]): string {
  return `${pieces.map(({ markdown }) => markdown).join("\n\n")}\n`;
}

/** A heading's anchor is spelt as GitHub spells it, so that links work in handout.md too. */
export function anchorOf(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");
}

function headingOf({ number, heading, minutes }: LabStep): string {
  return `${heading} (${minutes} minutes${isExtension(number) ? ", extension" : ""})`;
}

function opening({ spec, steps, isSolved }: Lab): string[] {
  const isShared = isClassCopy(spec.student);
  const whose = isShared ? "The class copy." : `The copy of ${escapeMarkdown(spec.student)}.`;
  const links = steps.map((step) => `[${step.title}](#${anchorOf(headingOf(step))})`);
  return [
    `# ${TITLE}`,
    isSolved ? `${whose} **${SOLVED_WARNING}**` : whose,
    `**Contents:** ${links.join(", ")}`,
    ...(isShared
      ? [
          "**It is easiest to open `lab.html`.** For a terminal, make " +
            "your own copy with your student id, `cd my-lab`, and follow the `handout.html` there.",
          commandBlock(ownCopyCommand()),
        ]
      : []),
  ];
}

function handingIn({ spec }: Lab): string[] {
  const name = isClassCopy(spec.student) ? "ID.submission.json" : submissionName(spec.student);
  return [
    "## Hand in",
    `This checks your work, and puts all of it in \`${name}\`, the one file to hand in. Run it again after any change.`,
    commandBlock("submit"),
  ];
}

/** These come last, since a whole run's report holds the answers to questions in later steps. */
function ownModel({ spec, steps }: Lab): HandoutPiece[] {
  const runs = steps
    .flatMap(({ parts }) => parts)
    .filter((part) => typeof part === "object" && part.kind === "live");
  if (runs.length === 0) return [];
  const text = [
    "## Optional: try a real model",
    "`doctor` says what you need. Then see whether each claim holds.",
    commandBlock(`doctor${liveFlags(spec)}`),
  ];
  return [
    { style: "text", markdown: text.join("\n\n") },
    ...runs.map((live): HandoutPiece => {
      const claims = live.checkpoints.map(({ claim }) => claim).join(" ");
      return { style: "live", markdown: `${commandBlock(liveCommand(live, spec))}\n\n> ${claims}` };
    }),
  ];
}

function sharesCommand(part: LabPart, previous: LabPart | undefined): boolean {
  return isExperiment(part) && !!previous && isExperiment(previous) && previous.name === part.name;
}

function piece(part: LabPart, solved: boolean): HandoutPiece | [] {
  if (typeof part === "string") return { style: "text", markdown: part };
  switch (part.kind) {
    case "experiment":
      return { style: "text", markdown: commandBlock(`see ${part.name}`) };
    case "passage":
      return part.only === "terminal" ? { style: "text", markdown: part.markdown } : [];
    case "checkpoint":
      return { style: "checkpoint", markdown: `> **Checkpoint (exact).** ${part.text}` };
    case "live":
      return [];
    default: {
      const blankLines = solved ? 0 : part.kind === "written" ? 5 : 1;
      return { style: "question", markdown: questionText(part, solved), blankLines };
    }
  }
}

function questionText(question: NumberedQuestion, solved: boolean): string {
  const worth = question.kind === "written" ? "written" : count(question.marks, "mark");
  const { kind, options = [] } = question;
  const file = fileOf(question);
  const answer = file
    ? `**Answer:** see \`${file}\`.`
    : `**${kind === "written" ? "Model answer" : "Answer"}:** ${escapeMarkdown(answerTo(question) ?? "")}`;
  return [
    `**${question.id}.** ${question.ask} *(${worth})*`,
    options.map((option) => `- ${option}`).join("\n"),
    solved ? `> ${answer}` : "",
  ]
    .filter(Boolean)
    .join("\n\n");
}
