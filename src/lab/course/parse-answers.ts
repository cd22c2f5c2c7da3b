// answers.yaml is written as YAML, but read one answer at a time. A strict parser would let one
// stray colon or quote in a sentence cost a student every other answer.
import { parseDocument } from "yaml";
import { UsageError } from "../../core/errors.ts";
import { unfenced } from "../../inputs/yaml-file.ts";
import { ANSWERS_FILE, questionComment } from "./answers-file.ts";
import { questionsOf } from "./lab.ts";
import type { Lab } from "./lab.ts";
import { fileOf } from "./question.ts";
import type { Question } from "./question.ts";

const LABEL = /^(\s*)["']?(\d[a-z]|c\d+)["']?\s*[:：](.*)$/is;

export interface ParsedAnswers {
  answers: Record<string, string>;
  problems: string[];
}

export function parseAnswers(source: string, lab: Lab): ParsedAnswers {
  const typedIn = questionsOf(lab).filter((question) => !fileOf(question));
  const questions = new Map(typedIn.map((question) => [question.id, question]));
  const problems: string[] = [];
  const note: NoteProblem = (line, problem) =>
    void problems.push(`${ANSWERS_FILE}:${line}: ${problem}`);
  const found = typedAnswersOf(linesOf(source, questions), questions, note);

  const answers: Record<string, string> = {};
  for (const { id, number, lines } of found) {
    const answer = unquoted(lines.join("\n"));
    if (answer === "") continue;
    if (!questions.has(id)) note(number, `this lab has no question ${id} to type an answer to.`);
    else {
      if (answers[id]) note(number, `${id} is answered twice. This later answer is the one used.`);
      answers[id] = answer;
    }
  }
  for (const { id, number, within } of found.flatMap(({ mentions }) => mentions)) {
    if (!questions.has(id) || answers[id]) continue;
    note(number, `this line is part of ${within}. If it answers ${id}, move it to that question.`);
  }
  return { answers, problems };
}

type NoteProblem = (line: number, problem: string) => void;

interface Line {
  text: string;
  number: number;
  /** The label that it starts with, if any, and what follows the label. */
  id?: string;
  rest: string;
  /** The handout command wrote it, and not the student. */
  isPrinted: boolean;
}

interface TypedAnswer {
  id: string;
  number: number;
  lines: string[];
  /** The id of a written answer that runs right up to this label, which could then be part of it. */
  follows?: string;
  /** The labels that were taken as part of this answer. */
  mentions: { id: string; number: number; within: string }[];
}

function linesOf(source: string, questions: Map<string, Question>): Line[] {
  const texts = unfenced(source).split("\n");
  const printed = printedLines(texts, [...questions.values()]);
  const lines = texts.map((text, at) => {
    const [, indent, label, rest = ""] = LABEL.exec(text) ?? [];
    const id = label?.toLowerCase().replace(/^c/, "C");
    return { text, number: at + 1, id, indent, rest, isPrinted: printed.has(at) };
  });
  const atMargin = new Set(lines.filter(({ indent }) => !indent).map(({ id }) => id));
  // An indented "2a:" is part of a sentence, unless that question is nowhere else.
  return lines.map(({ id, indent, ...line }) =>
    id && (!indent || (questions.has(id) && !atMargin.has(id))) ? { ...line, id } : line,
  );
}

/** Splits the lines into answers. Each starts at a label, and runs to the next label or comment. */
function typedAnswersOf(
  lines: Line[],
  questions: Map<string, Question>,
  note: NoteProblem,
): TypedAnswer[] {
  const ids = [...questions.keys()];
  const filled = lines.filter(({ text }) => text.trim());
  const placed = new Set(filled.filter((_, at) => filled[at - 1]?.isPrinted).map(({ id }) => id));
  const found: TypedAnswer[] = [];
  // Whether a question is answered somewhere else: under its printed lines or, if those were
  // deleted, in its proper order. Its label inside a written answer is then only a mention.
  const hasOwnPlace = (id: string): boolean =>
    placed.has(id) ||
    found.some(
      (other) => other.id === id && (!other.follows || other.follows === ids[ids.indexOf(id) - 1]),
    );

  // A comment ends an answer, or a line with a damaged label would spoil the answer above it.
  let open: TypedAnswer | undefined;
  for (const { text, number, id, rest, isPrinted } of lines) {
    // In a written answer, a # may start a heading or a line of Python.
    const isInProse = questions.get(found.at(-1)?.id ?? "")?.kind === "written";
    if (id && open && isInProse && (!questions.has(id) || hasOwnPlace(id))) {
      open.lines.push(text);
      open.mentions.push({ id, number, within: open.id });
    } else if (id) {
      const rival = found.find((other) => other.id === id && other.follows);
      if (rival) {
        throw new UsageError(
          `${ANSWERS_FILE}: lines ${rival.number} and ${number} both start with "${id}:". ` +
            "Delete one or, if it is part of a written answer, put two spaces before it.",
        );
      }
      const follows = isInProse ? open?.id : undefined;
      found.push((open = { id, number, lines: [rest], follows, mentions: [] }));
    } else if (isPrinted || (!isInProse && /^(#|(---|\.\.\.)\s*$)/.test(text))) open = undefined;
    else if (open) open.lines.push(text);
    else if (!/^\s*(#|$)/.test(text)) {
      note(
        number,
        "this line belongs to no answer. Put it just after a label such as 1a: and not below a # line.",
      );
    }
  }
  return found;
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
    const isHeading = /^# ===== (Step \d|Closing)/.test(line);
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
    const document = parseDocument(text.replaceAll("\n", "\n "), { schema: "failsafe" });
    const { errors, contents, comment: after } = document;
    const { value, comment: beside } = Object(contents);
    if (errors.length === 0 && !after && !beside && typeof value === "string") return value.trim();
  }
  return dedented(typed.replace(/^\s*[|>][+-]?[ \t]*(?=\n)/, ""));
}

const OPENS_PYTHON_BLOCK = /^\s*(for|while|if|def|class|with|try)\b.*:\s*(#.*)?$/;

/** Removes only the indent that all the lines below the label share, since Python needs the rest. */
function dedented(typed: string): string {
  const [first = "", ...below] = typed.split("\n");
  if (OPENS_PYTHON_BLOCK.test(first)) return typed.trim();
  const indents = below.flatMap((line) => /^[ \t]*(?=\S)/.exec(line) ?? []);
  const [least = ""] = indents.sort((a, b) => a.length - b.length);
  return typed.replaceAll(`\n${least}`, "\n").trim();
}
