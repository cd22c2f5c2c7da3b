import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { answersText, parseAnswers } from "../../src/lab/answers-file.ts";
import { labOf, marked } from "./support.ts";

const read = (source: string) => parseAnswers(source, ["1a", "1b", "1c"]);

test.each([
  ["[1,3,5]", "[1,3,5]"],
  ["[1, 3", "[1, 3"],
  ["2,710", "2,710"],
  ["Note: it is turn #2, *not* {this}", "Note: it is turn #2, *not* {this}"],
  ['"The second one" is lost', '"The second one" is lost'],
  ['"never closed', '"never closed'],
  ['"quoted: text"', "quoted: text"],
  ["one line\nand the next\n\tand a third", "one line\nand the next\nand a third"],
  ["|\n  kept\n  # apart", "kept\n# apart"],
  [">\n  joined\n  up", "joined up"],
  ["see\n  1c: above", "see\n1c: above"],
])("%j stays in its own answer", (typed, answer) => {
  expect(read(`1a: before\n1b: ${typed}\n\n# A question\n1c: after\n`)).toEqual({
    answers: { "1a": "before", "1b": answer, "1c": "after" },
    problems: [],
  });
});

test("a label may be indented, in capitals, or have no space after it", () => {
  expect(read("  1a: x\n1B : y\n1c:z").answers).toEqual({ "1a": "x", "1b": "y", "1c": "z" });
});

test("a damaged, unknown or repeated label is named with its line, and spoils no other answer", () => {
  const { answers, problems } = read("1a: x\n# Next\n1b y\n1z: q\n1c: old\n1c: new\n1c:");
  expect(answers).toEqual({ "1a": "x", "1c": "new" });
  expect(problems).toEqual([
    expect.stringMatching(/^answers.yaml:3: this line belongs to no answer/),
    expect.stringMatching(/^answers.yaml:4: this lab has no question 1z/),
    expect.stringMatching(/^answers.yaml:6: 1c is answered twice/),
  ]);
});

test("the file is valid YAML, and means the same after a YAML tool has rewritten it", async () => {
  const original = answersText(await labOf(), true);
  const rewritten = stringify({ ...parse(original), "1b": [1, 3, 5] }, { lineWidth: 30 });
  const { score, submission } = await marked({}, true, { "answers.yaml": rewritten });
  expect(score).toBe(32);
  expect(submission.answers["3a"]!.replaceAll("\n", " ")).toBe(parse(original)["3a"]);
});

test("Notepad's UTF-16 with CRLF gets the same marks", async () => {
  const text = `\uFEFF${answersText(await labOf(), true).replaceAll("\n", "\r\n")}`;
  const { score } = await marked({}, true, { "answers.yaml": Buffer.from(text, "utf16le") });
  expect(score).toBe(32);
});
