import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { describe, expect, test } from "vitest";
import { diceFor } from "../../src/lab/course/dice.ts";
import { questionsOf } from "../../src/lab/course/lab.ts";
import { answerTo } from "../../src/lab/course/question.ts";
import { closingFigures } from "../../src/lab/course/steps/closing.ts";
import { editedRoster, readRoster } from "../../src/node/lab/roster.ts";
import { scratch } from "../support/cli.ts";
import { grading, handedIn, rowsOf, zipOf } from "./class.ts";
import { solvedLab } from "./support.ts";

const plusOne = (right: string) => `${Number(right.replaceAll(",", "")) + 1}`;

describe("a class of 100", async () => {
  // Students 1 to 100 hand in, and every third loses a closing question. 101 and 102 do not.
  const numbers = Array.from({ length: 102 }, (_, at) => at + 1);
  const lastName = (n: number) => `Müller-${"abcdefghijk"[n % 11]}${"abcdefghijk"[(n / 11) | 0]}`;
  const texts = await Promise.all(
    numbers.slice(0, 100).map((n) => handedIn(`s${n}`, n % 3 ? {} : { "closing-turn": plusOne })),
  );
  const download = (nameOf: (n: number) => string) =>
    zipOf(Object.fromEntries(texts.map((text, at) => [nameOf(at + 1), text])));
  const canvasZip = download(
    (n) => `müllerzoë_${n % 25 ? "" : "LATE_"}${4000 + n}_${9000 + n}_s${n}.submission-1.json`,
  );

  const canvas = (mark: (n: number) => string) =>
    [
      "\uFEFFStudent,ID,SIS User ID,SIS Login ID,Section,Quiz (11),Lab 1 (12),Current Score",
      ",,,,,,Manual Posting,",
      "    Points Possible,,,,,10.00,28.00,(read only)",
      ...numbers.map(
        (n) => `"${lastName(n)}, Zoë",${4000 + n},00${n},s${n},A,7.50,${mark(n)},75.00`,
      ),
      '"Student, Test",4999,,9f2c41d07be35a6c,A,,,\n',
    ].join("\n");
  const worksheet = (mark: (n: number) => string) =>
    [
      '\uFEFFIdentifier,"Full name","Email address",Status,Grade,"Maximum Grade","Last modified (grade)","Feedback comments"',
      ...numbers.map(
        (n) =>
          `"Participant ${n + 70}","Zoë ${lastName(n)}",s${n}@uni.edu,Submitted,${mark(n)},14.00,-,"A,\nB"`,
      ),
      "",
    ].join("\r\n");
  const moodle = (mark: (n: number) => string) =>
    [
      '"First name";"Last name";"ID number";"Email address";"Assignment: Lab 1 (Real)";"Assignment: Lab 1 (Feedback)"',
      ...numbers.map((n) => `Zoë;${lastName(n)};s${n};z${n}@uni.edu;${mark(n) || "-"};`),
    ].join("\n");

  test.each([
    ["Canvas's gradebook", canvas, canvasZip, ["Lab 1"], "28", "20"],
    [
      "Moodle's worksheet",
      worksheet,
      download((n) => `Zoë ${lastName(n)}_${n + 70}_assignsubmission_file/s${n}.submission.json`),
      ["Grade", "--out-of", "14"],
      "14",
      "10",
    ],
    [
      "Moodle's gradebook",
      moodle,
      download((n) => `Zoë ${lastName(n)}_${n + 70}_assignsubmission_file_s${n}.submission.json`),
      ["Lab 1", "--out-of", "100"],
      "100",
      "71.43",
    ],
  ])("fills %s, and changes no other byte", async (_name, sheet, zip, column, full, less) => {
    const earlier = (n: number) => (n === 102 ? "3.00" : "");
    const { cwd, stderr, stdout } = await grading({ "all.zip": zip, "in.csv": sheet(earlier) }, [
      ...["--roster", "in.csv", "--format", "gradebook", "--out", "out.csv", "--column", ...column],
    ]);
    expect(readdirSync(cwd), stderr).toEqual(["all.zip", "in.csv", "out.csv"]);
    expect(readFileSync(join(cwd, "out.csv"), "utf8")).toBe(
      sheet((n) => (n > 100 ? earlier(n) : n % 3 ? full : less)),
    );
    expect(stdout).toMatch(/2 {2}missing +uploaded nothing: s101\S*, s102/);
    expect(stdout).toContain("C1  33 of 100  1 too high (33)");
    const lines = (stderr + stdout).trimEnd().split("\n");
    expect(lines.length).toBeLessThan(24);
    expect(Math.max(...stdout.split("\n").map(({ length }) => length))).toBeLessThanOrEqual(80);
  });
});

const CANVAS = `Student,ID,SIS User ID,SIS Login ID,Section,Lab (12),Final Score
    Points Possible,,,,,28.00,(read only)
"Li, Ann",1,901,ab1,A,,
"Wu, Sam",2,902,cd2,A,5.00,
"Ng, Joe",3,903,ef3,A,,
`;
const [ann, sam] = [await handedIn("ab1"), await handedIn("cd2")];
const annLess = await handedIn("ab1", { "closing-window": "1" });
const inCanvas = (files, flags = "") =>
  rowsOf({ "all.zip": zipOf(files), "r.csv": CANVAS }, `--roster r.csv ${flags}`);
const filled = async (files, flags = "", roster = CANVAS) => {
  const both = { "all.zip": zipOf(files), "r.csv": roster };
  return grading(both, `--roster r.csv --column Lab ${flags}`.trim());
};

describe("whose file it is", () => {
  test("a friend's file earns its uploader nothing, and costs the friend nothing", async () => {
    const files = { "liann_1_11_a.submission.json": ann, "wusam_2_12_a.submission.json": ann };
    expect(await inCanvas(files)).toEqual(["ab1 28", "cd2 ? mismatch", "ef3 ? missing"]);
    expect((await filled(files)).stdout).toBe(CANVAS.replace("ab1,A,", "ab1,A,28"));
    expect(await inCanvas(files, "--accept all")).toContain("cd2 ? mismatch");
  });

  test("nor does it earn marks for a friend who uploaded nothing", async () => {
    const rows = await inCanvas({ "wusam_2_12_a.submission.json": ann });
    expect(rows).toEqual(["ab1 ? missing", "cd2 ? mismatch", "ef3 ? missing"]);
  });

  test("a name inside a student's zip does not change the uploader", async () => {
    const inner = zipOf({ "liann_1_99_a.submission.json": ann });
    expect(await inCanvas({ "wusam_2_12_lab.zip": inner })).toContain("cd2 ? mismatch");
  });

  test("a mistyped id waits to be accepted, and another of the student's ids does not", async () => {
    const files = {
      "liann_1_11_a.submission.json": await handedIn("ab11"),
      "wusam_2_12_a.submission.json": await handedIn("902"),
      "ngjoe_3_13_a.submission.json": await handedIn("EF3"),
    };
    const named = "--roster-column SIS\u00A0Login\u00A0ID";
    expect(await inCanvas(files, named)).toEqual(["902 28", "ab1 ? mismatch", "EF3 28"]);
    const { text } = await grading(
      { "all.zip": zipOf(files), "r.csv": CANVAS },
      `--roster r.csv ${named}`,
    );
    expect(text).toContain("If it is their own work, add --accept ab1.");
    expect(await inCanvas(files, `${named} --accept ab1`)).toContain("ab1 28");
    await expect(inCanvas(files, `${named} --accept ef3`)).rejects.toThrow("no row of ef3");
  });

  test("with no roster, one id from two uploaders earns neither a mark", async () => {
    const zip = zipOf({ "anon_x7Kq2_11_a.submission.json": ann, "LATE_anon_B3b9z_12_b.json": ann });
    expect((await rowsOf({ "all.zip": zip })).sort()).toEqual([
      "ab1 ? late mismatch",
      "ab1 ? mismatch",
    ]);
  });

  test("an anonymous worksheet is filled by uploader, once that is accepted", async () => {
    const files = {
      "all.zip": zipOf({ "Participant_77_assignsubmission_file_/a.submission.json": ann }),
      "r.csv":
        "Identifier,Status,Grade,Maximum Grade\nParticipant 77,Submitted,,28\nParticipant 78,,,28\n",
    };
    expect(await rowsOf(files, "--roster r.csv")).toContain("Participant 77 ? mismatch");
    const { stdout } = await grading(files, "--roster r.csv --column Grade --accept all");
    expect(stdout).toContain("77,Submitted,28,28\nParticipant 78,,,28");
  });

  test("two students of one name are told apart by their ids", async () => {
    const files = {
      "all.zip": zipOf({
        "Sam Wu_5_assignsubmission_file/a.submission.json": ann,
        "Sam Wu_6_assignsubmission_file/a.submission.json": sam,
      }),
      "r.csv": "First name,Last name,ID number\nSam,Wu,cd2\nSam,Wu,ab1\n",
    };
    expect(await rowsOf(files, "--roster r.csv")).toEqual(["ab1 28", "cd2 28"]);
  });

  test("a wrong file, a damaged one and none are three things", async () => {
    const rows = await inCanvas({ "liann_1_text.html": "Hi", "wusam_2_12_b.submission.json": "{" });
    expect(rows).toEqual(["ab1 ? wrong-file", "cd2 ? unreadable", "ef3 ? missing"]);
  });

  test("an emailed submission replaces a wrong upload", async () => {
    const zip = zipOf({ "liann_1_11_answers.yaml": "1a: no" });
    const files = { "all.zip": zip, "mail.zip": zipOf({ "a.json": ann }), "r.csv": CANVAS };
    expect(await rowsOf(files, "--roster r.csv")).toEqual([
      "ab1 28 resubmitted",
      "cd2 ? missing",
      "ef3 ? missing",
    ]);
    const { stdout } = await grading(files, "--roster r.csv --column Lab");
    expect(stdout).toBe(CANVAS.replace("ab1,A,", "ab1,A,28"));
  });

  test("Canvas's later file counts, even if it is worse or is in another download", async () => {
    const [early, late] = [
      { "liann_1_9_a.submission.json": ann },
      { "liann_LATE_1_10_a.json": annLess },
    ];
    const expected = ["ab1 20 resubmitted late"];
    expect(await rowsOf({ "all.zip": zipOf({ ...late, ...early }) })).toEqual(expected);
    expect(await rowsOf({ "a.zip": zipOf(late), "b.zip": zipOf(early) })).toEqual(expected);
  });

  test("Moodle's later download counts, and two files in one get no mark", async () => {
    const folder = "Li Ann_7_assignsubmission_file";
    const [early, late] = [{ [`${folder}/a.json`]: ann }, { [`${folder}/a (1).json`]: annLess }];
    const zips = { "a.zip": zipOf(late, new Date(2026, 9, 2)), "b.zip": zipOf(early) };
    expect(await rowsOf(zips)).toEqual(["ab1 20 resubmitted"]);
    expect(await rowsOf({ "a.zip": zipOf({ ...early, ...late }) })).toEqual([
      "ab1 28 duplicate",
      "ab1 20 duplicate",
    ]);
    expect((await filled({ ...early, ...late })).stdout).toBe(CANVAS);
  });
});

describe("zips", () => {
  /** Changes the size that the zip's directory declares for its first file. */
  const declaring = (bytes: number, zip: Uint8Array) => {
    const copy = Buffer.from(zip);
    copy.writeUInt32LE(bytes, copy.lastIndexOf("PK\x01\x02") + 24);
    return copy;
  };
  const one = zipOf({ "a.submission.json": ann });

  test("a student's zip is opened, and nothing in it is written", async () => {
    const inner = zipOf({ "../../lab/a.submission.json": ann, "__MACOSX/._a.submission.json": "" });
    const { json, cwd } = await grading(
      { "all.zip": zipOf({ "li_1_11_lab.zip": inner }) },
      "--format json",
    );
    expect(json).toMatchObject([{ student: "ab1", score: 28, flags: [] }]);
    expect([readdirSync(cwd), existsSync(join(cwd, "../../lab"))]).toEqual([["all.zip"], false]);
  });

  test("a download that expands past the limit is refused", async () => {
    const { code, stderr } = await grading({ "all.zip": declaring(2_000_000_001, one) });
    expect([code, stderr]).toEqual([2, expect.stringContaining("limit of 2,000 MB")]);
  });

  test("one student's bad zip does not stop the class", async () => {
    const many = Buffer.from(one);
    many.writeUInt16LE(5001, many.length - 12);
    const zip = zipOf({
      "a_1_11_big.zip": declaring(100_000_001, one),
      "b_2_12_many.zip": many,
      "c_3_13_lies.zip": declaring(10, one),
      "d_4_14_cut.zip": one.slice(0, 50),
      "e_5_15_deep.zip": zipOf({ "more.zip": one }),
      "f_6_16_z.submission.json": await handedIn("z"),
    });
    const { json } = await grading({ "all.zip": zip }, "--format json");
    expect(json.map(({ notes, score }) => score ?? notes[0])).toEqual([
      expect.stringContaining("limit of 100 MB"),
      expect.stringContaining("limit of 5,000 files"),
      expect.stringContaining("Cannot unzip"),
      expect.stringContaining("cut short"),
      "They uploaded deep.zip, and no submission.",
      28,
    ]);
  });
});

describe("the gradebook's column", () => {
  const files = { "liann_1_11_a.submission.json": annLess };

  test.each([
    ["", "10.00", "Add --out-of 10 to scale the marks."],
    ["", "40.00", "or --out-of 28 to write them as they are"],
    ["", "", "does not say what"],
    ["--out-of 28", "10.00", "more than the 10"],
  ])("%j for a column out of %j is refused", async (flags, points, advice) => {
    const { stdout, stderr } = await filled(files, flags, CANVAS.replace("28.00", points));
    expect([stdout, stderr]).toEqual(["", expect.stringContaining(advice)]);
  });

  test("a decimal comma is kept, and so is an excused student's cell", async () => {
    const roster = CANVAS.replace("28.00", '"10,00"').replace("5.00", "EX");
    const both = { ...files, "wusam_2_12_b.submission.json": sam };
    const { stdout, stderr } = await filled(both, "--out-of 10", roster);
    expect(stdout).toBe(roster.replace("ab1,A,", 'ab1,A,"7,14"'));
    expect(stderr).toContain("Left excused or not assigned: cd2");
  });

  test.each([
    ["Section", 'holds "A"'],
    ["ID", "names the students"],
    ["Final Score", "not one that takes points"],
    ["Lab 2", 'Those that can take marks are "Lab (12)"'],
  ])("%s is not filled", async (column, why) => {
    const flags = ["--roster", "r.csv", "--column", column];
    expect((await grading({ "a.zip": zipOf(files), "r.csv": CANVAS }, flags)).stderr).toContain(
      why,
    );
  });

  test("a mark with an unclear answer is written, and said to be", async () => {
    const vague = await handedIn("ab1", { "closing-window": "lots" });
    const { stdout, stderr } = await filled({ "liann_1_11_a.json": vague });
    expect(stdout).toBe(CANVAS.replace("ab1,A,", "ab1,A,20"));
    expect(stderr).toMatch(/1\sstudent\sgot\snothing\sfor\san\sunclear\sanswer/);
  });

  test("a mark with an answer set aside is not written", async () => {
    const stale = JSON.parse(ann);
    stale.answers["closing-window"].fingerprint = "another";
    expect((await filled({ "liann_1_11_a.json": JSON.stringify(stale) })).stdout).toBe(CANVAS);
  });

  test.each([
    ["Windows-1252", (text) => Buffer.from(text, "latin1")],
    ["UTF-16", (text) => Buffer.from(`\uFEFF${text}`, "utf16le")],
    ["UTF-16, big end first", (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16()],
  ])("%s, quotes, short rows and mixed line ends come back as they were", (_name, encode) => {
    const sheet = (a, b, c) =>
      `"Nom"\tID\tLab\r\n"Zoë\n""Z"""\tab1\t${a}\r\n\nJosé\tcd2${b}\rÅsa\tef3\t${c}`;
    const file = join(scratch({ r: encode(sheet('""', "", "")) }), "r");
    const edits = [1, 3, 4].map((row) => ({ row, column: 2, text: `${row}.5` }));
    expect(
      editedRoster(
        readRoster(file, { typedIds: ["ab1"] }, () => {}),
        edits,
      ),
    ).toEqual(encode(sheet('"1.5"', "\t3.5", "4.5")));
  });
});

describe("questions that a student never had", () => {
  // It has 3 of the 4 marks of step 7.
  const old = readFileSync("test/fixtures/lab/ab123.submission.json");
  const roster = CANVAS.replace("ef3", "ab123");
  const oldOnly = { "ngjoe_3_13_a.json": old };

  test("a class of version 1 is refused, and then marked out of what it was asked", async () => {
    const { stdout, stderr } = await filled(oldOnly, "", roster);
    expect([stdout, stderr]).toEqual(["", expect.stringContaining("Add --skip-closing")]);
    expect((await filled(oldOnly, "--skip-closing --out-of 28", roster)).stdout).toBe(
      roster.replace("ab123,A,", "ab123,A,21"),
    );
  });

  test("one such submission in a newer class gets no mark", async () => {
    const { stdout } = await filled({ ...oldOnly, "liann_1_11_a.json": ann }, "", roster);
    expect(stdout).toBe(roster.replace("ab1,A,", "ab1,A,28"));
  });

  test("a single question waits for the instructor's mark", async () => {
    const lacking = JSON.parse(ann);
    delete lacking.answers["closing-window"];
    const files = { "all.zip": zipOf({ "a.json": JSON.stringify(lacking) }) };
    expect(await rowsOf(files)).toEqual(["ab1 20 fewer-questions to-mark"]);
    const { cwd } = await grading(files, "--feedback out");
    expect(readFileSync(join(cwd, "out/ab1.html"), "utf8")).toContain("20 out of 28 so far.<");
    const marked = { ...files, "w.csv": "Student,Question,Marks\nab1,C3,6\n" };
    expect(await rowsOf(marked, "--written-marks w.csv")).toEqual(["ab1 26 fewer-questions"]);
  });
});

describe("written answers", async () => {
  const OWN =
    "Every request carries the whole chat again, so the server gets my secret over and over until we stop.";
  const zip = zipOf({
    "1.json": await handedIn("007", { password: OWN, "agent-parts": "It is not an agent." }),
    "2.json": await handedIn("cd2", {
      password: `Well. ${OWN.replace("whole", "full")}`,
      "agent-parts": "It is not an agent.",
    }),
    "3.json": await handedIn("ef3", {
      password: (model) => `I think ${model}`,
      "closing-window": "lots",
    }),
    "4.json": await handedIn("gh4"),
  });
  const exported = async () => {
    const { cwd } = await grading({ "all.zip": zip }, "--written w.csv");
    return parse(readFileSync(join(cwd, "w.csv")), { columns: true, bom: true });
  };
  /** As Excel saves it in much of Europe: semicolons, its own encoding, and 007 as 7. */
  const saved = async (marks: Record<string, string>) => {
    const rows = (await exported()).map((row) => ({
      ...row,
      Student: row.Student.replace(/^0+/, ""),
      Marks: marks[`${row.Student} ${row.Question}`] ?? "",
      Comment: row.Student === "007" ? "'all' is it. Good <b>point</b>" : "",
    }));
    const text = stringify(rows.reverse(), {
      header: true,
      delimiter: ";",
      record_delimiter: "\r\n",
    });
    return Buffer.from(text, "latin1");
  };

  test("copies are flagged, and short answers are not", async () => {
    const noted = (await exported()).filter((row) => row.Note);
    expect(noted.map((row) => `${row.Question} ${row.Student}: ${row.Note}`)).toEqual([
      "7e 007: It matches the answer of cd2.",
      "7e cd2: It matches the answer of 007.",
      "7e ef3: It matches the model answer.",
      "C3 ef3: It could not be read, so it has no marks.",
    ]);
  });

  test("their marks are added, and an answer that has none yet is flagged", async () => {
    const marks = await saved({ "007 7e": "1,5", "ef3 7e": "0", "ef3 C3": "3" });
    const files = { "all.zip": zip, "w.csv": marks, "r.csv": "ID,Lab\n007,\ncd2,\n" };
    expect(await rowsOf(files, "--written-marks w.csv")).toEqual([
      "007 29.5 alike",
      "cd2 28 alike to-mark",
      "ef3 23 alike",
      "gh4 28",
    ]);
    const { stdout } = await grading(
      files,
      "--written-marks w.csv --roster r.csv --column Lab --out-of 30",
    );
    expect(stdout).toBe("ID,Lab\n007,29.5\ncd2,\n");
  });

  test.each(["3", "-1", "01-Feb"])("%s is no mark out of 2", async (mark) => {
    const files = { "all.zip": zip, "w.csv": await saved({ "cd2 7e": mark }) };
    expect((await grading(files, "--written-marks w.csv")).stderr).toContain(
      `w.csv, row 9 (7e of cd2): "${mark}" cannot be its mark`,
    );
  });

  test("a mark does not pass to an answer that replaced the marked one", async () => {
    const again = zipOf({
      "1.json": await handedIn("007", { password: OWN }),
      "2.json": await handedIn("cd2", { password: "Once." }),
    });
    const files = { "all.zip": again, "w.csv": await saved({ "007 7e": "1", "cd2 7e": "2" }) };
    expect(await rowsOf(files, "--written-marks w.csv")).toEqual(["007 29", "cd2 28 to-mark"]);
  });

  test("a student's page has their marks and comments, and nothing of anyone else's", async () => {
    const files = { "all.zip": zip, "w.csv": await saved({ "007 7e": "2" }) };
    const { cwd } = await grading(files, "--written-marks w.csv --feedback out/pages");
    const page = readFileSync(join(cwd, "out/pages/007.html"), "utf8");
    expect(page).toContain("30 out of 30.");
    expect(page).toContain("&#39;all&#39; is it. Good &lt;b&gt;point");
    expect(page).not.toMatch(/cd2|ef3|full chat|matches|sent 40 times/);
  });
});

test("feedback gives away no key and no friend's answers, and stays in its folder", async () => {
  const key = JSON.parse(ann).answers["closing-total"].last;
  const wrong = await handedIn("ab1", { "closing-total": "5", password: "<script>mine" });
  const zip = zipOf({
    "liann_1_11_a.json": wrong,
    "wusam_2_12_a.json": wrong,
    "x.json": await handedIn("../ab1"),
  });
  const { cwd } = await grading(
    { "all.zip": zip, "r.csv": CANVAS },
    "--roster r.csv --feedback out",
  );
  const page = (name: string) => readFileSync(join(cwd, "out", name), "utf8");
  expect(readdirSync(join(cwd, "out")).sort()).toEqual([
    "_._ab1.html",
    "ab1.html",
    "cd2.html",
    "ef3.html",
  ]);
  expect(page("ab1.html")).toContain("&lt;script&gt;mine");
  expect(page("ab1.html")).not.toContain(key);
  expect(page("cd2.html")).not.toMatch(/ab1|mine/);
});

test("wrong first answers are grouped by what they mean, not by their figures or letters", async () => {
  const figure = (right: string) => Number(right.replaceAll(",", ""));
  const texts = ["a", "b", "c"].map(async (student) => {
    const questions = questionsOf(await solvedLab({ student, steps: [7] }));
    const named = (name: string) => questions.find((question) => question.name === name);
    const firsts = {
      "virtual-environment": named("virtual-environment").options.find((one) =>
        /encrypted/.test(one),
      )[0],
      "closing-turn": (right) => `${figure(right) - closingFigures(diceFor(student)).s}`,
      "closing-total": (right) => `${figure(right) * 2}`,
      "closing-window": answerTo(named("closing-turn")),
    };
    return [`${student}.json`, await handedIn(student, {}, firsts)];
  });
  const zip = zipOf(Object.fromEntries(await Promise.all(texts)));
  const { stdout } = await grading({ "all.zip": zip }, "--details");
  expect(stdout.match(/\S.* \(3\)/g)).toEqual([
    "So that your key is stored encrypted. (3)",
    "left out the system message (3)",
    "2 times the answer (3)",
    "the answer to C1 (3)",
  ]);
});

test.each([
  ["table", "\\u001b[2J"],
  ["csv", "'=<i>"],
  ["html", "=&lt;i&gt;"],
])("an uploader's name stays text in a %s", async (format, inert) => {
  const zip = zipOf({ "=<i>\u001b[2J_7_assignsubmission_file/a.pdf": "" });
  const { stdout } = await grading({ "all.zip": zip }, `--format ${format}`);
  expect([stdout.includes(inert), stdout.includes("\u001b")]).toEqual([true, false]);
});
