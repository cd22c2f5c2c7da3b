// answers.yaml is written as YAML, but read one answer at a time. A strict parser would let one
// stray colon or quote in a sentence cost a student every other answer.
import { parseDocument, stringify } from "yaml";
import { wrap } from "../report/formats/wrap.ts";
import type { Lab } from "./lab.ts";
import type { Question } from "./step.ts";

export const ANSWERS_FILE = "answers.yaml";

export function answersText({ spec, steps }: Lab, solved: boolean): string {
  const opening = comment(
    `Answers for the lab of ${spec.student}.\n` +
      "Type each one after its colon. A written answer can go on over more lines.\n" +
      "Lines that start with # are ignored. To be marked, run: node lab.mjs submit",
  );
  const entries = steps.flatMap(({ number, title, questions }) => {
    const asked = [...questions].flatMap(([id, question]) => entry(id, question, solved));
    return asked.length ? [`# ===== Step ${number}. ${title} =====`, ...asked] : [];
  });
  return `${[opening, ...entries].join("\n\n")}\n`;
}

function entry(id: string, question: Question, solved: boolean): string[] {
  if (question.kind === "mode") return [];
  const [form, options, answer] =
    question.kind === "marked"
      ? [question.key.form, question.options ?? [], question.key.answer]
      : ["in your own words", [], question.modelAnswer];
  const asked = comment([question.ask, ...options, `(${form})`].join("\n"));
  const typed = solved ? stringify({ [id]: answer }, { schema: "failsafe" }).trimEnd() : `${id}: `;
  return [`${asked}\n${typed}`];
}

/** In plain quotes, since some editors would save curly ones in an encoding of their own. */
function comment(text: string): string {
  return wrap(text.replace(/[“”]/g, '"'), 78).replace(/^/gm, "# ");
}

const LABEL = /^(\s*)["']?(\d[a-z])["']?\s*[:：](.*)$/is;

export function parseAnswers(
  source: string,
  ids: string[],
): { answers: Record<string, string>; problems: string[] } {
  const lines = source.split("\n").map((text, at) => {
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
    // An indented "2a:" is part of a sentence, unless that question is nowhere else.
    if (id && (!isIndented || (ids.includes(id) && !atMargin.has(id)))) {
      entries.push({ id, number, lines: (open = [rest]) });
    } else if (/^(#|---\s*$)/.test(text)) open = undefined;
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
    if (!ids.includes(id)) report(number, `this lab has no question ${id} to type an answer to.`);
    else {
      if (answers[id])
        report(number, `${id} is answered twice. This later answer is the one used.`);
      answers[id] = answer;
    }
  }
  return { answers, problems };
}

/** Quotes and block marks mean what they do in YAML, where they are well formed. All else is text. */
function unquoted(typed: string): string {
  const text = typed.trim();
  if (/^(null|~)$/.test(text)) return "";
  if (/^["'|>]/.test(text)) {
    const { errors, contents } = parseDocument(text.replaceAll("\n", "\n "), {
      schema: "failsafe",
    });
    const { value } = Object(contents);
    if (errors.length === 0 && typeof value === "string") return value.trim();
  }
  return text.replace(/^[|>][+-]?\s*\n/, "").replace(/^[ \t]+/gm, "");
}
