import { join } from "node:path";
import { parse as parseCsv } from "csv-parse/sync";
import { parseHTML } from "linkedom";
import { marked } from "marked";
import stringWidth from "string-width";
import { describe, expect, test } from "vitest";
import { parseScenario } from "../../src/inputs/parse.ts";
import { scratch } from "../support/cli.ts";
import { command } from "../support/command.ts";
import { fakeOllama } from "../support/fake-ollama.ts";
import { reportText } from "../support/play.ts";

const HOSTILE =
  "=cmd() <script>alert(1)</script> a|b\\|c [x](y) **z** ``` \u001b[2J\u009b\u202e\n# not a heading";
const SHOWN = HOSTILE.replace("\u001b", "\\u001b")
  .replace("\u009b", "\\u009b")
  .replace("\u202e", "\\u202e");
const OBEYED = /[^\P{Cc}\n]|\u202e/u;

async function runWith(content: string, args = "cs3940") {
  const { url } = await fakeOllama({ chat: () => ({ content }) });
  return command([...args.split(" "), "--host", url, "--system", content]);
}

const FILE_FORMATS = ["markdown", "csv", "json", "html"];

async function inFormats(args: string, formats: string[], cwd: string) {
  const outcomes = [];
  for (const format of formats) outcomes.push(await command(`${args} --format ${format}`, { cwd }));
  return outcomes;
}

describe.each(["show", "show --turn 2", "show --history"])(
  "hostile text stays text in %s",
  (view) => {
    test("in every format", async () => {
      const { cwd } = await runWith(HOSTILE);
      const [table, markdown, csv, json, html] = await inFormats(
        view,
        ["table", ...FILE_FORMATS],
        cwd,
      );
      for (const { stdout } of [table, markdown, csv, json, html]) {
        expect(stdout).not.toMatch(OBEYED);
        expect(stdout).toMatch(/ollama/);
      }
      expect((await command(`${view} --details`, { cwd })).text).toContain("\\u001b[2J");
      expect(JSON.stringify(json.json)).toContain(JSON.stringify(HOSTILE));
      expect(parseCsv(csv.stdout).flat()).toContain(`'${SHOWN}`);

      for (const page of [html.stdout, await marked(markdown.stdout)]) {
        const { document } = parseHTML(page.replaceAll("<br>", "\n"));
        expect(document.querySelectorAll("td :is(script, a, strong)")).toHaveLength(0);
        expect(page).not.toContain("<script>alert");
        expect([...document.querySelectorAll("td")].map((cell) => cell.textContent)).toContain(
          SHOWN,
        );
      }
    });
  },
);

test("a page holds neither the server's address nor a mode that it does not show", async () => {
  const { url } = await fakeOllama({
    chat: (_, __, turn) => ({ content: `Answer number ${turn}.` }),
  });
  const { cwd } = await command(`ravi none pairs1+first --host ${url}`);
  const { stdout } = await command("show --mode none --format html", { cwd });
  const data = parseHTML(stdout).document.getElementById("data").textContent;
  expect(new Set(data.match(/Answer number \d+/g)).size).toBe(5);
  for (const secret of [url, cwd, "pairs1+first"]) expect(data).not.toContain(secret);
});

test("hostile text survives --raw, and being frozen into a scenario", async () => {
  const { cwd } = await runWith(HOSTILE);
  const raw = await command("show --raw --format markdown", { cwd });
  expect(parseHTML(await marked(raw.stdout)).document.querySelectorAll("script")).toHaveLength(0);
  const { stdout } = await command("show --format scenario", { cwd });
  expect(stdout).not.toMatch(OBEYED);
  expect(parseScenario(stdout, "f.yaml").turns[0].reply).toBe(HOSTILE);
});

test.each([
  ["0", 80],
  ["40", 40],
  ["80", 80],
])("at COLUMNS=%s no line is wider than %i, and no count is lost", async (COLUMNS, most) => {
  const { cwd } = await runWith(
    `東京 😀 ${"東".repeat(90)} https://example.org/${"a".repeat(150)}`,
    "ravi all last4+facts+first+summary",
  );
  for (const view of ["show", "show --turn 3", "compare ravi --prices 1,1,1", "list"]) {
    const { stdout } = await command(view, { cwd, env: { COLUMNS } });
    // The commands to type next are never wrapped, so that they can be copied.
    const lines = stdout.split(/^Next: /m)[0].split("\n");
    expect(lines.filter((line) => stringWidth(line) > most)).toEqual([]);
    expect(stdout).not.toMatch(/^[─\d\s]*…/m);
    expect(stdout).not.toContain("\u001b");
  }
});

test("every command that prints a table writes every format", async () => {
  const cwd = scratch();
  await command("ravi", { cwd });
  for (const [args, cell] of [
    ["compare ravi", "767"],
    ["sweep ravi", "747"],
    ["formula --system 35 --user 20 --reply 28 --turns 10", "487"],
    ["list", "ravi"],
  ]) {
    const outputs = await inFormats(args, FILE_FORMATS, cwd);
    expect(outputs.map(({ stdout }) => stdout)).toEqual(
      Array(4).fill(expect.stringContaining(cell)),
    );
  }
});

test("Markdown says what a table of differences is", async () => {
  const { stdout } = await command(
    "compare reference/persona-pirate reference/persona-child --format markdown",
  );
  expect(stdout).toMatch(/What differs\n\n\|/);
});

test("two --system texts make two runs, with their final replies together", async () => {
  const { url } = await fakeOllama({
    chat: ({ messages }) => ({ content: `As told: ${messages[0].content}` }),
  });
  const { json, cwd } = await command(
    `cs3940 all --system Arr. --system Hush. --host ${url} --format json`,
  );
  expect(reportText(json.runs.map(({ file }) => join(cwd, file)))).toMatch(
    /system A Arr\. B Hush\..*Final replies.*A all turn 2 As told: Arr\. B all turn 2 As told: Hush\./,
  );
});
