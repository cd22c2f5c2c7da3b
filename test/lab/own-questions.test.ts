import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { labFiles } from "../../src/lab/course/folder.ts";
import { questionsOf } from "../../src/lab/course/lab.ts";
import { parseQuestions } from "../../src/lab/course/own/parse.ts";
import { parseSpec, withoutSecrets } from "../../src/lab/course/spec.ts";
import { fingerprintOf } from "../../src/lab/marking/fingerprint.ts";
import { judgeAnswer } from "../../src/lab/marking/marking.ts";
import { packageRoot } from "../../src/node/bundled.ts";
import { scratch } from "../support/cli.ts";
import { command } from "../support/command.ts";
import { edit, labOf } from "./support.ts";

const manual = readFileSync(join(packageRoot, "docs/own-questions.md"), "utf8");
const EXAMPLE = /^```yaml\n(.*?)^```/ms.exec(manual)[1];
const plain = await labOf({ steps: [1] });

/** A file with one question, whose keys are given with " | " between them, one to a line from line 3. */
const fileWith = (keys: string) =>
  `questions:\n  - name: mine\n${keys.replace(/^| \| /g, (mark) => `${mark && "\n"}    `)}\n`;

async function asked(keys: string, student = "ab123", shown = (spec) => spec) {
  const questions = parseQuestions(fileWith(`text: Well? | ${keys}`), "q.yaml", plain);
  const lab = await labOf(shown({ steps: [1], student, questions }));
  return questionsOf(lab).find(({ name }) => name === "mine");
}

test("the manual's example goes from handout through submit to grade", async () => {
  const cwd = scratch({ "questions.yaml": EXAMPLE });
  for (const [, line] of manual.matchAll(/^history-lab (.+)/gm)) {
    expect((await command(`${line} --steps 1,2,4`, { cwd })).code).toBe(0);
  }
  await command("handout --student ab123 --out ../mine", { cwd: join(cwd, "lab") });
  const mine = join(cwd, "mine");
  const spec = parseSpec(readFileSync(join(mine, "lab.json"), "utf8"), "lab.json");
  const own = questionsOf(await labOf(spec));
  const named = (name: string) => own.find((question) => question.name === name);
  const typed = {
    "window-size": "7",
    "who-pays": named("who-pays").options.find((option) => option.endsWith("All of them"))[0],
    "reply-role": '"Assistant"',
    "first-roles": "system user assistant user",
    "our-helpdesk": "The list is gone.",
    "free-resend": "No",
  };
  for (const [name, answer] of Object.entries(typed)) {
    const { id } = named(name);
    edit(join(mine, "answers.yaml"), new RegExp(`^${id}: `, "m"), `${id}: ${answer}`);
  }
  expect([named("our-helpdesk").id, named("mode-or-model")]).toEqual(["2e", undefined]);

  const { json } = await command("submit --format json", { cwd: mine });
  const marks = Object.keys(typed).map((name) => json.questions.find((one) => one.name === name));
  expect(marks.map(({ status }) => status).join(" ")).toBe("wrong right right right written saved");
  expect(marks[0].hint).toMatch(/^Count the system message/);
  expect(json.score).toBe(4);

  const graded = async (folder: string, flags = "") => {
    const line = `grade ../mine/ab123.submission.json --format csv ${flags}`.trim();
    const { stdout, stderr } = await command(line, { cwd: join(cwd, folder) });
    return /ab123,(\d+)/.exec(stdout)?.[1] ?? stderr;
  };
  expect(await graded("key", "--written w.csv")).toBe("7");
  expect(readFileSync(join(cwd, "key/w.csv"), "utf8")).toMatch(/The list is gone.*old process/);
  expect(await graded("lab")).toContain("no answer to our-helpdesk and free-resend");
  const unaware = await command("grade mine/ab123.submission.json --steps 1,2,4", { cwd });
  expect(unaware.text).toMatch(/lacks them: .*free-resend.*add --questions/);
  const inKey = await command("submit --format json", { cwd: join(cwd, "key") });
  expect(inKey.json.questions.at(-1)).toMatchObject({ name: "free-resend", status: "saved" });
  writeFileSync(join(cwd, "later.yaml"), EXAMPLE.replace("answer: 8", "answer: [8, 7]"));
  expect(await graded("lab", "--questions ../later.yaml")).toBe("8");
});

test.each([
  ["number | answer: 2,710", ["2710", "2,710 tokens"], ["271"], ["lots"]],
  ["number | answer: [3.5, 4]", ["3.50", "4"], ["3"], ["3 or 4"]],
  ["yes-no | answer: No", ["no", "No, it is not"], ["yes"], ["perhaps"]],
  ["text | answer: history[-4:]", ["`History[ -4 : ]`."], ["history[4:]", "history(-4:)"], []],
  ["text | answer: [東京, New York]", ["東京", "new  york"], ["newyork", "York"], []],
  ["list | answer: 1200, 90", ["[1200,90]", "1,200, 90", "1200 and 90"], ["90, 1200", "1200"], []],
  ["list | answer: [a b, c] | anyOrder: yes", ["C; a b", "- c\n- a b"], ["a b, c, c"], []],
])("kind: %s", async (keys, right, wrong, unreadable) => {
  const question = await asked(`step: 1 | kind: ${keys}`);
  for (const [status, answers] of Object.entries({ right, wrong, unreadable })) {
    for (const typed of answers) expect(judgeAnswer(question, typed).status, typed).toBe(status);
  }
});

test("a choice is right by its words, whichever letter a student sees", async () => {
  const letters = new Set();
  for (const student of ["a1", "b2", "c3", "d4", "e5"]) {
    const keys = "step: 1 | kind: choice | options: [red, green, blue] | answer: Green";
    const question = await asked(keys, student);
    const right = question.options.filter(([at]) => judgeAnswer(question, at).status === "right");
    expect(right.map((option) => option.slice(3))).toEqual(["green"]);
    letters.add(right[0][0]);
  }
  expect(letters.size).toBeGreaterThan(1);
});

describe("a closing question", () => {
  test.each([
    ["number | answer: 41", "number | answer: 97"],
    ["list | answer: [a]", "list | answer: [b, c]"],
    ["choice | options: [x, y] | answer: x", "choice | options: [y, x] | answer: y"],
  ])("leaves the same files and fingerprint with %s as with another answer", async (...pair) => {
    const [one, other] = await Promise.all(
      pair.map(async (keys) => {
        const source = fileWith(`text: Well? | closing: yes | kind: ${keys}`);
        const lab = await labOf({ steps: [1], questions: parseQuestions(source, "q", plain) });
        return [labFiles(lab), fingerprintOf(questionsOf(lab).at(-1))];
      }),
    );
    expect(one).toEqual(other);
  });

  test("still tells a student that an answer cannot be read", async () => {
    const question = await asked("replaces: c1 | kind: number | answer: 41", "a1", withoutSecrets);
    const statuses = ["41", "0", "many"].map((typed) => judgeAnswer(question, typed).status);
    expect([question.id, question.marks, ...statuses].join(" ")).toBe(
      "C1 8 saved saved unreadable",
    );
  });

  test.each([
    ["23682", "23 682"],
    ["1200.5", "1 200.5"],
    ["9802", "9802 (218 + 9584)"],
  ])("whose answer is %s takes %s, as any other number question does", async (answer, typed) => {
    const keys = `closing: yes | kind: number | answer: ${answer}`;
    const copies = [await asked(keys, "a1", withoutSecrets), await asked(keys, "a1")];
    expect(copies.map((one) => judgeAnswer(one, typed).status)).toEqual(["saved", "right"]);
  });
});

test("a question's text stays text", async () => {
  const text = "Is T*s + u*T <b>bold</b> in `a<b`, or ![a](b.png)?";
  const source = fileWith(`step: 1 | kind: yes-no | answer: no | text: ${text}`);
  const files = labFiles(
    await labOf({ steps: [1], questions: parseQuestions(source, "q", plain) }),
  );
  expect(files["answers.yaml"]).toContain(`# ${text}\n`);
  expect(files["handout.html"]).toContain(
    "Is T*s + u*T &lt;b&gt;bold&lt;/b&gt; in <code>a&lt;b</code>, or ![a](b.png)?",
  );
});

test.each([
  ["step: 1 | kind: number | anser: 4", '5: "anser" is not a key. Did you mean "answer"?'],
  ["step: 1 | kind: number", '2: "answer" in question 1 is missing'],
  ["step: 1 | kind: essay | answer: a", '4: "kind" in question 1 is "essay", and should be number'],
  ["kind: text | answer: a", "2: say where mine goes"],
  ["step: 5 | kind: text | answer: a", "3: this lab has step 1, and no step 5"],
  ["step: 1 | closing: yes | kind: text | answer: a", "3: a closing question comes after"],
  ["replaces: 7z | kind: text | answer: a", "3: this lab has no question 7z. It has 1a,"],
  ["replaces: 1a | closing: yes | kind: text | answer: a", "4: this question takes the place"],
  ["step: 1 | kind: number | answer: 0.004", '5: "0.004" should be a number such as'],
  ["step: 1 | kind: number | answer: 1.200", '5: "1.200" should be a number such as'],
  ["step: 1 | kind: number | answer: [1,200]", "5: YAML splits 1,200"],
  ["step: 1 | kind: list | answer: 1,200, 90", "5: a comma ends an item"],
  ["step: 1 | kind: text | answer: issue #4", '5: YAML drops everything from "#" on'],
  ["step: 1 | kind: choice | answer: a", '4: a choice needs "options"'],
  ["step: 1 | kind: choice | options: [x, y] | answer: B", '6: "B" is not one of the options'],
  ["step: 1 | kind: choice | options: [A) x, B) y] | answer: x", "5: each student gets"],
  ["closing: yes | kind: text | answer: a | hint: It is a.", "6: this question is not checked"],
  ["step: 1 | kind: text | answer: a | marks: 0.5", '6: "marks" in question 1 should be a whole'],
])("%s is refused", (keys, message) => {
  const source = fileWith(`${keys} | text: Well?`);
  expect(() => parseQuestions(source, "q.yaml", plain)).toThrow(`q.yaml:${message}`);
});

test("a no-break space from a web page is named", () => {
  const source = EXAMPLE.replace("name: ", "name:\u00a0");
  expect(() => parseQuestions(source, "q", plain)).toThrow("q:2: this line has a no-break");
});

test("a name that is taken is refused", async () => {
  const source = fileWith("step: 1 | kind: text | answer: a | text: Well?");
  const twice = source + source.replace("questions:\n", "");
  expect(() => parseQuestions(twice, "q", plain)).toThrow('q:7: another question is named "mine"');
  const core = await labOf({ steps: [1] });
  expect(() => parseQuestions(source.replace("mine", "chat-loop"), "q", core)).toThrow("is named");
});

test("the students' folder is not written around the file of questions", async () => {
  const cwd = scratch({ "lab/q.yaml": EXAMPLE });
  const { code, stderr } = await command("handout --questions lab/q.yaml", { cwd });
  expect([code, stderr]).toEqual([2, expect.stringContaining("holds your answers")]);
});
