// What a student and an instructor do, with Windows' own Node under Wine and the installed package.
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { startOllama } from "../../tools/servers/ollama.ts";
import { addTwin, TWIN } from "../../tools/servers/twin.ts";
import { zipOf } from "../lab/class.ts";
import { argumentsOf } from "../lab/support.ts";
import { tarball } from "../package/tarball.ts";
import { checkedSet } from "../support/made-up-sets.ts";
import { moduleUrl, windowsNode } from "./wine.ts";

const home = fs.mkdtempSync(join(tmpdir(), "Zoë Müller "));
afterAll(() => fs.rmSync(home, { recursive: true }));

beforeAll(() => {
  fs.writeFileSync(join(home, "package.json"), "{}");
  const install = [process.env.npm_execpath!, "install", "--os=win32", "--cpu=x64"];
  const flags = ["--ignore-scripts", "--no-audit", "--prefer-offline"];
  execFileSync(process.execPath, [...install, ...flags, tarball(home)], { cwd: home });
});

/** Writes a file as Notepad can: with a byte order mark, and Windows' line endings. */
function save(name: string, text: string) {
  fs.writeFileSync(join(home, name), `\uFEFF${text.replaceAll("\n", "\r\n")}`);
}

const read = (name: string) => fs.readFileSync(join(home, name), "utf8");
const node = (line: string, folder = "", ...more: string[]) =>
  windowsNode([...argumentsOf(`node ${line}`), ...more], join(home, folder));
const historyLab = (line: string, ...more: string[]) =>
  node(`node_modules\\history-lab\\dist\\cli.js ${line}`, "", ...more);
const totals = ({ runs }) => runs.map(({ totalPromptTokens }) => totalPromptTokens);

async function succeeding(command: ReturnType<typeof node>) {
  const outcome = await command;
  expect(outcome.code, outcome.stderr).toBe(0);
  return outcome;
}

test("Ravi plays on real Ollama", async () => {
  await addTwin();
  const { url, stop } = await startOllama();
  onTestFinished(stop);
  const live = `--host ${url} --model ${TWIN} --replay --max-reply 8`;
  const { text, stderr } = await succeeding(historyLab(`ravi ${live}`));
  expect(text).toContain(`${TWIN}:latest (ollama)`);
  expect(text).toMatch(/Total 273 767 554 624 .*Formula exact exact exact exact /);
  // The backslash shows that this Node is Windows' own.
  expect(stderr).toContain("Saved in results\\");
});

test("a user's modes load, in TypeScript and in JavaScript", async () => {
  fs.mkdirSync(join(home, "mes idées"));
  save(
    "mes idées/pair.ts",
    `import type { Mode } from "history-lab";
    const mode: Mode = ({ system, history, next }) =>
      [{ role: "system", content: system }, ...history.slice(-2), next];
    export default mode;`,
  );
  save("mes idées/bare.mjs", "export default ({ next }) => [next];");
  const modes = '"mes idées\\pair.ts" ".\\mes idées\\bare.mjs"';
  const { json } = await succeeding(historyLab(`ravi ${modes} --provider scripted --format json`));
  expect(totals(json)).toEqual([466, 198]);
});

test("watch --run types into a program through cmd.exe, and names its mode", async () => {
  save("mon café.mjs", fs.readFileSync(new URL("../clients/pairs3.mjs", import.meta.url), "utf8"));
  const run = `node --import ${moduleUrl("no-keep-alive.mjs")} "mon café.mjs"`;
  const watch = "watch ravi --provider scripted --port 0 --format json --run";
  const { json } = await succeeding(historyLab(watch, run));
  expect([json.matches[0], json.faults, totals(json)]).toEqual(["pairs3", [], [723]]);
});

test("a set is read from a folder, and its report replaces the one before", async () => {
  fs.mkdirSync(join(home, "logs"));
  save("logs/été.jsonl", checkedSet(5));
  await succeeding(historyLab("logs\\ all --out set.json"));
  await succeeding(historyLab("logs\\ all none --out set.json"));
  const { modes } = JSON.parse(read("set.json"));
  // Each of five conversations has five turns.
  expect(modes.map(({ mode, requests }) => `${mode} ${requests}`)).toEqual(["all 25", "none 25"]);
});

test("a report that is open in another program is kept, and the error says to close it", async () => {
  const show = "show reference/ravi --out marks.csv --overwrite";
  fs.writeFileSync(join(home, "marks.csv"), "earlier");
  const hold = "fs.openSync('marks.csv'); console.log('open'); setInterval(() => {}, 1000)";
  const other = node("--eval", "", hold);
  await expect.poll(() => other.output().stdout, { timeout: 60_000 }).toBe("open\n");
  const { code, stderr } = await historyLab(show);
  expect([code, stderr, read("marks.csv")]).toEqual([
    2,
    expect.stringContaining("Close it"),
    "earlier",
  ]);
});

test("a name that Windows does not allow is refused before the run", async () => {
  const { code, stderr } = await historyLab("ravi --provider scripted --out why?.md");
  expect([code, stderr]).toEqual([2, expect.stringMatching(/^Cannot write why.*a name cannot/)]);
});

test("the lab goes from handout, through a student's lab.mjs and a zip, to grade", async () => {
  await succeeding(historyLab("handout --steps 1,6 --out lab"));
  await succeeding(historyLab("handout --steps 1,6 --out key --solved --student ab123"));
  await succeeding(node('lab.mjs handout --student ab123 --out "mon labo"', "lab"));
  expect(read("lab/lab.html")).toContain("<script");

  const mine = "lab/mon labo";
  for (const name of ["answers.yaml", "my-mode.mjs"]) save(`${mine}/${name}`, read(`key/${name}`));
  const { text } = await succeeding(node("lab.mjs submit", mine));
  // Step 1 has one mark and step 6 has four, which need the student's mode to run.
  expect(text).toContain("5 of 5 marks");

  const submission = read(`${mine}/ab123.submission.json`);
  const zip = zipOf({ "müllerzoë_4417_9921_ab123.submission.json": submission });
  fs.writeFileSync(join(home, "key/remises été.zip"), zip);
  const grade = 'lab.mjs grade "remises été.zip" --feedback retours --format json';
  const { json } = await succeeding(node(grade, "key"));
  // The three closing questions add 8 each.
  expect(json).toMatchObject([{ student: "ab123", score: 29 }]);
  expect(fs.readdirSync(join(home, "key/retours"))).toEqual(["ab123.html"]);
});
