// answers.yaml is written as YAML, but read one answer at a time. A strict parser would let one
// stray colon or quote in a sentence cost a student every other answer.
import { parseDocument, stringify } from "yaml";
import { unfenced } from "../../inputs/yaml-file.ts";
import { wrap } from "../../report/formats/wrap.ts";
import { questionsOf } from "./lab.ts";
import type { Lab } from "./lab.ts";
import type { Question } from "./step.ts";

export const ANSWERS_FILE = "answers.yaml";

export function answersText({ spec, steps }: Lab, solved: boolean): string {
  const opening = comment(
    `Answers for the lab of ${spec.student}.\n` +
      "Type each one after its colon. A written answer can go on over more lines.\n" +
      "Leave the questions' lines as they are. To be marked, run: node lab.mjs submit",
  );
  const entries = steps.flatMap(({ number, title, questions }) => {
    const asked = [...questions].flatMap(([id, question]) => entry(id, question, solved));
    return asked.length ? [`# ===== Step ${number}. ${title} =====`, ...asked] : [];
  });
  return `${[opening, ...entries].join("\n\n")}\n`;
}

function entry(id: string, question: Question, solved: boolean): string[] {
  if (question.kind === "mode") return [];
  const answer = question.kind === "marked" ? question.key.answer : question.modelAnswer;
  const typed = solved ? stringify({ [id]: answer }, { schema: "failsafe" }).trimEnd() : `${id}: `;
  return [`${questionComment(question)}\n${typed}`];
}

function questionComment(question: Question): string {
  const [form, options = []] =
    question.kind === "marked" ? [question.key.form, question.options] : ["in your own words"];
  return comment([question.ask, ...options, `(${form})`].join("\n"));
}

/** In plain quotes, since some editors would save curly ones in an encoding of their own. */
function comment(text: string): string {
  return wrap(text.replace(/[“”]/g, '"'), 78).replace(/^/gm, "# ");
}

const LABEL = /^(\s*)["']?(\d[a-z])["']?\s*[:：](.*)$/is;

export function parseAnswers(
  source: string,
  lab: Lab,
): { answers: Record<string, string>; problems: string[] } {
  const questions = new Map(questionsOf(lab).filter(([, { kind }]) => kind !== "mode"));
  const texts = unfenced(source).split("\n");
  const printed = printedLines(texts, [...questions.values()]);
  const lines = texts.map((text, at) => {
    const [, indent, label, rest = ""] = LABEL.exec(text) ?? [];
    return { text, number: at + 1, id: label?.toLowerCase(), isIndented: !!indent, rest };
  });
  const atMargin = new Set(lines.filter((line) => !line.isIndented).map(({ id }) => id));
  const entries: { id: string; number: number; lines: string[] }[] = [];
  const problems: string[] = [];
  const report = (line: number, problem: string): void =>
    void problems.push(`${ANSWERS_FILE}:${line}: ${problem}`);

  // A comment ends an answer, or a line with a damaged label would spoil the answer above it.
  let open: string[] | undefined;
  for (const { text, number, id, isIndented, rest } of lines) {
    // In a written answer, a # may start a heading or a line of Python.
    const isInProse = questions.get(entries.at(-1)?.id ?? "")?.kind === "written";
    const isComment = printed.has(number - 1) || (!isInProse && /^(#|(---|\.\.\.)\s*$)/.test(text));
    // An indented "2a:" is part of a sentence, unless that question is nowhere else.
    if (id && (!isIndented || (questions.has(id) && !atMargin.has(id)))) {
      entries.push({ id, number, lines: (open = [rest]) });
    } else if (isComment) open = undefined;
    else if (open) open.push(text);
    else if (!/^\s*(#|$)/.test(text)) {
      report(
        number,
        "this line belongs to no answer. Put it just after a label such as 1a: and not below a # line.",
      );
    }
  }

  const answers: Record<string, string> = {};
  for (const { id, number, lines } of entries) {
    const answer = unquoted(lines.join("\n"));
    if (answer === "") continue;
    if (!questions.has(id)) report(number, `this lab has no question ${id} to type an answer to.`);
    else {
      if (answers[id])
        report(number, `${id} is answered twice. This later answer is the one used.`);
      answers[id] = answer;
    }
  }
  return { answers, problems };
}

/**
 * The indexes of the lines that handout wrote above the answers. They are known by their words, and
 * also by their shape, since the file may come from a copy of the lab that words a question otherwise:
 * a run of # lines that ends with the form of the answer, such as "# (a number)".
 */
function printedLines(lines: string[], questions: Question[]): Set<number> {
  const comments = questions.map((question) => questionComment(question).split("\n"));
  const known = new Set(comments.flat().map((line) => line.trim()));
  const openings = new Set(comments.map(([first = ""]) => first.trim()));
  const printed = new Set<number>();
  let run: number[] = [];
  for (const [at, untrimmed] of lines.entries()) {
    const line = untrimmed.trim();
    const isHeading = /^# ===== Step \d/.test(line);
    if (isHeading || openings.has(line) || !line.startsWith("#")) run = [];
    if (line.startsWith("#")) run.push(at);
    if (isHeading || (known.has(line) && line !== "#")) printed.add(at);
    if (/^# \(.+\)$/.test(line) && (known.has(line) || LABEL.test(lines[at + 1] ?? ""))) {
      for (const index of run.splice(0)) printed.add(index);
    }
  }
  return printed;
}

/** Quotes and block marks mean what they do in YAML, where they are well formed. All else is text. */
function unquoted(typed: string): string {
  const text = typed.trim();
  if (/^(null|~)$/.test(text)) return "";
  if (/^["'|>]/.test(text)) {
    const {
      errors,
      contents,
      comment: after,
    } = parseDocument(text.replaceAll("\n", "\n "), {
      schema: "failsafe",
    });
    const { value, comment: beside } = Object(contents);
    if (errors.length === 0 && !after && !beside && typeof value === "string") return value.trim();
  }
  return text.replace(/^[|>][+-]?\s*\n/, "").replace(/^[ \t]+/gm, "");
}
