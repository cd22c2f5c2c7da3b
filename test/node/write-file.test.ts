import * as fs from "node:fs";
import { join } from "node:path";
import { describe, expect, inject, test, vi } from "vitest";
import { labFiles } from "../../src/lab/course/folder.ts";
import { checkWritable, writeFile, writeFiles } from "../../src/node/write-file.ts";
import { solve } from "../../src/lab/key/solve.ts";
import { labOf, solvedSubmission } from "../lab/support.ts";
import { launch, scratch } from "../support/cli.ts";
import { command } from "../support/command.ts";

const read = (...parts) => fs.readFileSync(join(...parts), "utf8");
const report = { isReport: true };
const onPosix = test.skipIf(process.platform === "win32");

test("a report is replaced until somebody edits it, and then only when that is asked for", () => {
  const file = join(scratch(), "r.md");
  writeFile(file, "one", report);
  writeFile(file, "two", report);
  checkWritable(file);
  fs.writeFileSync(file, "Two");
  expect(() => writeFile(file, "three", report)).toThrow(/has changed since.*--overwrite/);
  expect(read(file)).toBe("Two");
  writeFile(file, "three", { ...report, overwrite: true });
  writeFile(file, "four", report);
  expect(read(file)).toBe("four");
});

test("a copy of a report, an input, and what is not a report are all kept", () => {
  const folder = scratch({ "copy.md": "one" });
  const [copy, original, frozen] = ["copy.md", "r.md", "s.yaml"].map((name) => join(folder, name));
  writeFile(original, "one", report);
  writeFile(frozen, "turns: [Hi]");
  expect(() => checkWritable(copy)).toThrow("--overwrite");
  expect(() => checkWritable(frozen)).toThrow("--overwrite");
  expect(() => checkWritable(original, { inputs: [`${folder}/./r.md`] })).toThrow("is read by");
});

test("an empty file, or one with the same text, has nothing to lose", () => {
  const folder = scratch({ empty: "", same: "é" });
  writeFiles({ [join(folder, "empty")]: "new", [join(folder, "same")]: "é" });
  expect(read(folder, "empty")).toBe("new");
});

test("a cache that cannot be written stops no report", () => {
  const folder = scratch({ cache: "a file" });
  vi.stubEnv("HISTORY_LAB_CACHE", join(folder, "cache"));
  writeFile(join(folder, "r.md"), "one", report);
  expect(read(folder, "r.md")).toBe("one");
  expect(() => checkWritable(join(folder, "r.md"))).toThrow("--overwrite");
});

onPosix("a link stays a link, and a private file stays private", () => {
  const folder = scratch();
  const [link, file] = [join(folder, "link"), join(folder, "r.md")];
  fs.symlinkSync("r.md", link);
  writeFile(link, "one", report);
  fs.chmodSync(file, 0o600);
  writeFile(link, "two", report);
  expect([fs.readlinkSync(link), read(file), fs.statSync(file).mode & 0o777]).toEqual([
    "r.md",
    "two",
    0o600,
  ]);
});

describe("the commands", () => {
  const solvedFolder = async () => labFiles(solve(await labOf({ student: "ab123", steps: [1] })));

  test.each([
    ["ravi --provider scripted --out .env", ".env"],
    ["grade . --roster=r.csv --out r.csv", "r.csv"],
    ["grade . --written r.csv", "r.csv"],
    ["submit --out lab.json", "lab.json"],
    ["submit", "ab123.submission.json"],
  ])("%s is refused before any work, and --overwrite is the way", async (args, name) => {
    const cwd = scratch({
      ...(await solvedFolder()),
      ".env": "KEY=1",
      "r.csv": "ab123",
      "ab123.submission.json": await solvedSubmission(args === "submit" ? "cd456" : "ab123"),
    });
    const contents = () => fs.readdirSync(cwd).map((file) => [file, read(cwd, file)]);
    const [before, text] = [contents(), read(cwd, name)];
    const { code, stderr } = await command(args, { cwd });
    expect([code, stderr]).toEqual([2, expect.stringContaining("--overwrite")]);
    expect(contents()).toEqual(before);
    expect((await command(`${args} --overwrite`, { cwd })).code).toBe(0);
    expect(read(cwd, name)).not.toBe(text);
  });

  test("grade replaces its own files, but not one with marks in it, nor its roster", async () => {
    const cwd = scratch({ "a.submission.json": await solvedSubmission("a") });
    const grade = (flags) => command(`grade . --steps 1 ${flags}`, { cwd });
    await grade("--out m.csv --written w.csv");
    expect((await grade("--out m.csv --written w.csv")).code).toBe(0);
    fs.appendFileSync(join(cwd, "w.csv"), "5");
    expect((await grade("--written w.csv")).stderr).toContain("w.csv has changed");
    expect((await grade("--roster=m.csv --out ./m.csv")).stderr).toContain("is read by");
    expect((await grade("--out n.csv --written ./n.csv --overwrite")).stderr).toContain(
      "both name",
    );
  });

  test("--out keeps a --written file that has marks typed into it", async () => {
    const cwd = scratch({ "a.submission.json": await solvedSubmission("a") });
    await command("grade . --steps 1 --written w.csv", { cwd });
    fs.appendFileSync(join(cwd, "w.csv"), "5");
    const withMarks = read(cwd, "w.csv");
    const { code } = await command("grade . --steps 1 --out w.csv", { cwd });
    expect([code, read(cwd, "w.csv")]).toEqual([2, withMarks]);
  });

  test("a frozen scenario is not replaced unasked", async () => {
    const { cwd } = await command("show reference/ravi --out s.yaml");
    expect((await command("show reference/ada --out s.yaml", { cwd })).code).toBe(2);
    expect((await command("show reference/ada --out s.yaml --overwrite", { cwd })).code).toBe(0);
  });

  test("handout replaces a lab only when asked", async () => {
    const cwd = scratch({ "lab/answers.yaml": "1a: mine" });
    expect((await command("handout --steps 1", { cwd })).stderr).toContain("--overwrite");
    await command("handout --steps 1 --overwrite", { cwd });
    expect(read(cwd, "lab/answers.yaml")).toContain("# Answers for");
  });

  onPosix("submit replaces the student's own submission, but only with a whole one", async () => {
    const name = "ab123.submission.json";
    const earlier = read("test/fixtures/lab", name);
    const cwd = scratch({ ...(await solvedFolder()), [name]: earlier });
    fs.appendFileSync(join(cwd, "answers.yaml"), "and so on ".repeat(500));
    const names = fs.readdirSync(cwd);
    // A limit on the size of files cuts a write short just as a full disk does.
    const limited = ["-c", 'ulimit -f 1; exec "$@"', "sh", process.execPath, inject("program")];
    const { code, stderr } = await launch("sh", [...limited, "submit"], { cwd });
    expect([code, stderr]).toEqual([2, expect.stringContaining("no room")]);
    expect([read(cwd, name), fs.readdirSync(cwd)]).toEqual([earlier, names]);
    await command("submit", { cwd });
    expect(read(cwd, name)).toContain("and so on");
  });

  onPosix("--out can name the standard output", async () => {
    // Node gives a program a socket for its output, which no user's shell does.
    const piped = ["-c", '"$@" | cat', "sh", process.execPath, inject("program")];
    const show = "show reference/ada --format json --out /dev/stdout".split(" ");
    const { stdout } = await launch("sh", [...piped, ...show]);
    expect(stdout).toMatch(/^\{/);
  });
});
