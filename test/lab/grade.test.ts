import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { describe, expect, test } from "vitest";
import { parseScenario } from "../../src/inputs/parse.ts";
import { DEFAULT_SPEC, specText } from "../../src/lab/course/spec.ts";
import { scratch } from "../support/cli.ts";
import { command } from "../support/command.ts";
import { marked, solvedSubmission } from "./support.ts";

const fixture = (name: string) => readFileSync(`test/fixtures/lab/${name}`, "utf8");

async function graded(files: Record<string, string>, flags = "") {
  const result = await command(`grade . --format json ${flags}`.trim(), { cwd: scratch(files) });
  expect(result.code, result.stderr).toBe(0);
  // A solved submission's written answers are the model answers.
  const json = result.json.map((row) => ({
    ...row,
    flags: row.flags.filter((flag) => flag !== "alike"),
  }));
  return { ...result, json, rows: json.map((row) => [row.student, row.score, row.flags]) };
}

async function altered(student: string, changes: object) {
  return JSON.stringify({ ...JSON.parse(await solvedSubmission(student)), ...changes });
}

test("a course system's download: any depth, any renaming, and none of its clutter", async () => {
  const { rows, stderr } = await graded({
    "li_4417_9921_s1.submission-1.json": await solvedSubmission("s1"),
    "Zoë Li_77_assignsubmission_file_/deep/s2.submission (1).json": await solvedSubmission("s2"),
    "renamed.json": await solvedSubmission("s10"),
    "__MACOSX/._s1.submission.json": "\0",
    "submission_metadata.json": "{}",
    "late.zip": "PK",
    "wu_12_34_answers.yaml": "1a: no",
    "my answers.txt": "1a: no",
  });
  expect(rows).toEqual([
    ["s1", 56, []],
    ["s2", 56, []],
    ["s10", 56, []],
    ["wu (12)", null, ["wrong-file"]],
  ]);
  expect(stderr).toMatch(/late.zip is not a zip.*\n.*my answers.txt/);
});

test("an unreadable submission gets a row that says why, and no score", async () => {
  const { json } = await graded({
    "a.submission.json": (await solvedSubmission("a")).slice(0, 500),
    "b.submission.json": "",
    "c.submission.json": await altered("c", { formatVersion: 3 }),
    "d.submission.json": await altered("d", { answers: [1] }),
    "e.submission.json": "null",
    "f.submission.json": await solvedSubmission("f"),
  });
  const unread = (why: string) => ({ score: null, notes: [expect.stringContaining(why)] });
  expect(json).toMatchObject([
    unread("cut short"),
    unread("is empty"),
    unread("has format version 3, and this program reads up to 2"),
    unread('no valid "answers"'),
    unread('no valid "formatVersion"'),
    { student: "f", score: 56 },
  ]);
});

test("it trusts no score, counts the mode's requests again, and runs no code", async () => {
  const { mode } = JSON.parse(await solvedSubmission("a"));
  mode.requests[2].splice(1, 0, { role: "assistant", content: "word ".repeat(300) });
  mode.source = 'import("node:fs").then((fs) => fs.writeFileSync("ran", ""));';
  const { rows, json, cwd } = await graded({
    "a.submission.json": await altered("a", { mode, answers: {}, score: 56, maxScore: 1 }),
    "a/my-mode.mjs": mode.source,
  });
  expect([rows, json[0].maxScore]).toEqual([
    [["a", 0, ["fewer-steps", "no-closing", "to-mark"]]],
    56,
  ]);
  expect(existsSync(join(cwd, "ran"))).toBe(false);
});

test("a copied submission is marked against the variant of the id that it bears", async () => {
  const { json } = await graded({ "b.submission.json": await altered("a", { student: "b" }) });
  const lost = json[0].questions.filter((mark: { status: string }) => mark.status === "wrong");
  expect(lost.map(({ id }: { id: string }) => id)).toEqual(
    expect.arrayContaining(["2b", "3b", "6b"]),
  );
});

describe("the instructor's lab sets the total", () => {
  const core = async () => ({
    "a.submission.json": await solvedSubmission("a", { steps: [0, 1, 2, 3, 4] }),
  });

  test("dropping steps raises no share", async () => {
    const { json, stderr } = await graded(await core());
    expect(json).toMatchObject([{ score: 35, maxScore: 56, flags: ["fewer-steps", "to-mark"] }]);
    expect(stderr).toContain("name them with --steps");
  });

  test("--steps names it, and extra steps add nothing", async () => {
    const files = { ...(await core()), "b.submission.json": await solvedSubmission("b") };
    const full = { score: 35, maxScore: 35, flags: [] };
    expect((await graded(files, "--steps 0-4")).json).toMatchObject([full, full]);
  });

  test("so does the lab folder that grade is run in", async () => {
    const files = { ...(await core()), "lab.json": specText({ ...DEFAULT_SPEC, steps: [1, 2] }) };
    expect((await graded(files)).json).toMatchObject([{ score: 29, maxScore: 29 }]);
  });

  test("another scenario is never marked with the wrong key", async () => {
    const source = readFileSync("experiments/ravi.yaml", "utf8").replace("Hello,", "Well, hello,");
    const scenario = parseScenario(source, "mine.yaml");
    const files = {
      "a.submission.json": await solvedSubmission("a", { scenario }),
      "mine.yaml": source,
    };
    const without = await graded(files);
    expect(without.rows).toEqual([["a", 49, ["other-version", "to-mark"]]]);
    expect(without.stderr).toContain("--scenario");
    expect((await graded(files, "--scenario mine.yaml")).rows).toEqual([["a", 56, []]]);
  });
});

test("duplicate, missing and unknown ids are flagged", async () => {
  const files = {
    "1/ab1.submission.json": await solvedSubmission("ab1"),
    "2/AB_1.submission.json": await solvedSubmission("AB 1"),
    "wu_cd2.submission.json": "{",
    "x.submission.json": await solvedSubmission("class-copy"),
    "roster.txt": "AB1\ncd2\nef3\n",
  };
  expect((await graded(files, "--roster roster.txt")).rows).toEqual([
    ["ab1", 56, ["duplicate"]],
    ["AB 1", 56, ["duplicate"]],
    ["cd2", null, ["unreadable"]],
    ["class-copy", 56, ["no-id", "unknown"]],
    ["ef3", null, ["missing"]],
  ]);
});

test("the CSV and the written answers keep a student's text inert", async () => {
  const { submission } = await marked({ student: "=1+1" }, true);
  submission.answers["mode-or-model"].last = '=cmd("x"), é\nand \u001b[2J';
  const cwd = scratch({
    "in/a.submission.json": JSON.stringify(submission),
    "in/b.submission.json": await solvedSubmission("b"),
  });
  const { stdout } = await command("grade in --format csv --written written.csv", { cwd });
  expect(parse(stdout, { columns: true })[0]).toMatchObject({
    Student: "'=1+1",
    Score: "56",
    "1a": "1",
  });

  const written = readFileSync(join(cwd, "written.csv"));
  const rows = parse<Record<string, string>>(written, { columns: true, bom: true });
  expect(rows.slice(0, 4).map((row) => row.Question)).toEqual(["2e", "2e", "5e", "5e"]);
  expect(rows[0]).toMatchObject({
    Answer: `'=cmd("x"), é\nand \\u001b[2J`,
    Marks: "",
    "Model answer": expect.stringContaining("made a name up"),
  });
  expect(rows.at(-1)).toMatchObject({
    Question: "my-mode.mjs",
    Answer: expect.stringContaining("BUDGET"),
  });
});

test("the table", async () => {
  const cwd = scratch({
    "a.submission.json": fixture("ab123.submission.json"),
    "r.txt": "ab123\ncd456",
  });
  expect((await command("grade . --roster r.txt", { cwd })).stdout).toMatchInlineSnapshot(`
    "Marks for steps 0-9 of the ravi lab

    Student  Score  Out of  S1  S2  S3  S4  S5  S6  S7  S9  Closing
    ───────────────────────────────────────────────────────────────
    ab123       30      56   1   3   3   3   4   4   3   9        0
    cd456        ?      56   ?   ?   ?   ?   ?   ?   ?   ?        ?

    Student  Flags
    ─────────────────────────────────────────────
    ab123    fewer-steps no-closing alike to-mark
    cd456    missing

    ── To look into ────────────────────────────────────────────────────────────────

    ab123  Its lab was made without step 8.
           Its lab had no closing questions.
           5e, 5f, 6e, 7e, 7f, 9g, 9l and 9n match the model answer.
           For the instructor to mark, with --written: C1, C2 and C3.
    cd456  Nothing was handed in.

    Most often wrong at first
    2c  1 of 1  the answer to 2b (1)

    1 submission left out steps. If you set fewer, name them with --steps.

    1 submission had no closing questions. To leave those out of the total, add
    --skip-closing.

    1 of 2 marked, with a mean of 30 out of 56.
    Written answers are not in the score. Export them with --written FILE.csv.
    Add --details for every student, note and question.
    "
  `);
});

test("a wrong letter in step 4 is described by its bug, since letters differ by student", async () => {
  // For ab123, loop 1 sends its question twice, and result X is 2, 3, 4, 5, 6.
  const submission = JSON.parse(await solvedSubmission("ab123"));
  submission.answers["loop-1"].first = "X";
  const cwd = scratch({ "a.submission.json": JSON.stringify(submission) });
  expect((await command("grade .", { cwd })).text).toContain(
    '4a 1 of 1 took "asks twice" for "stores no replies" (1)',
  );
});

describe("Gradescope", () => {
  const results = (files = {}) => command("grade . --format gradescope", { cwd: scratch(files) });

  test("one submission, with a test for each mark", async () => {
    const { json } = await results({ "a.submission.json": fixture("ab123.submission.json") });
    expect([json.score, json.tests.length]).toEqual([30, 35]);
    expect(json.tests[3]).toMatchObject({
      name: "Question 2c",
      score: 0,
      max_score: 1,
      status: "failed",
    });
  });

  test("a wrong upload still gets results, which say what to do", async () => {
    expect((await results()).json).toMatchObject({
      score: 0,
      output: expect.stringContaining("Upload"),
    });
    expect((await results({ "a.submission.json": "{" })).json.output).toContain("cut short");
  });

  test("closing marks are hidden until published, and a friend's file earns nothing", async () => {
    const withUser = async (user: object) => {
      const cwd = scratch({
        "in/a.submission.json": await solvedSubmission("ab1"),
        "submission_metadata.json": JSON.stringify({ users: [user] }),
      });
      const line = "grade in --format gradescope --roster submission_metadata.json";
      return (await command(line, { cwd })).json;
    };
    const own = await withUser({ email: "ann@uni.edu", sid: "AB1" });
    expect([own.score, own.tests.at(-1).visibility]).toEqual([56, "after_published"]);
    expect((await withUser({ email: "ab1@uni.edu", sid: null })).score).toBe(56);
    expect(await withUser({ email: "cd2@uni.edu" })).toMatchObject({ score: 0, tests: [] });
  });

  test("a student who uploads two is told so", async () => {
    const cwd = scratch({
      "in/a.submission.json": "{",
      "in/b.submission.json": "{",
      "submission_metadata.json": '{"users": [{"email": "ab1@uni.edu"}]}',
    });
    const line = "grade in --format gradescope --roster submission_metadata.json";
    const { json } = await command(line, { cwd });
    expect(json).toMatchObject({ score: 0, output: expect.stringContaining("more than one") });
  });

  test("two are refused", async () => {
    expect((await results({ "a.submission.json": "{", "b.submission.json": "{" })).code).toBe(2);
  });
});

test.each([
  ["grade .", "There is no submission in ."],
  ["grade nowhere", "no file or folder nowhere"],
  ["grade all.zip", "all.zip is not a zip"],
])("%s is refused", async (args, advice) => {
  const { code, stderr } = await command(args, { cwd: scratch({ "all.zip": "PK" }) });
  expect([code, stderr]).toEqual([2, expect.stringContaining(advice)]);
});

test("a pasted submission is marked, and an answer that cannot be read is quoted", async () => {
  const text = await altered("a", {
    answers: {
      "fact-sent-alone": { last: "no", fingerprint: "" },
      "late-turn-messages": { last: "eighteen", fingerprint: "" },
    },
    mode: undefined,
  });
  const { json } = await graded({ "a.submission.json": `\`\`\`json\n${text}\n\`\`\`\n` });
  expect(json).toMatchObject([
    { score: 1, notes: expect.arrayContaining(['Could not read 9c: "eighteen".']) },
  ]);
});

test("with --written, the report names that file, and does not ask for one", async () => {
  const cwd = scratch({ "ab1.submission.json": await solvedSubmission("ab1") });
  const { text } = await command("grade . --written w.csv", { cwd });
  expect(text).toContain("not in the score. Mark them in w.csv.");
  expect(text).not.toContain("Export them");
});
