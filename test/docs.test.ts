import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { LIMITS } from "../src/core/limits.ts";
import { packageRoot } from "../src/node/bundled.ts";
import { scenarioJsonSchema } from "../tools/schema.ts";
import { scratch } from "./support/cli.ts";
import { command } from "./support/command.ts";

const read = (file: string) => readFileSync(join(packageRoot, file), "utf8");
const pages = [
  "README.md",
  ...readdirSync(join(packageRoot, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const blocks = (page: string, language: string) =>
  [...read(page).matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms"))].map(
    ([, body]) => body,
  );

// test/package runs npm start, and ui, which does not end by itself. LoCoMo is not in the project.
test.each(["README.md", "docs/modes.md", "docs/recall.md"])(
  "the commands in %s run, and print its tables",
  async (page) => {
    const cwd = scratch({ "my-mode.ts": blocks("docs/modes.md", "ts")[0] });
    const commands = blocks(page, "sh").flatMap((block) => [
      ...block.matchAll(/^(?:npm run experiment|history-lab) (?!ui|locomo)([^#\n]+)/gm),
    ]);
    let printed = "";
    for (const [, args] of commands) {
      const { stdout, code } = await command(args.trim(), { cwd });
      expect([args, code]).toEqual([args, 0]);
      printed += stdout;
    }
    const tables = blocks(page, "text").flatMap((block) => block.split(/^…\n/m));
    expect(tables).not.toEqual([]);
    for (const table of tables) expect(printed).toContain(table);
  },
);

test("the scenario in the manual plays", async () => {
  const cwd = scratch({ "s.yaml": blocks("docs/scenarios.md", "yaml")[0] });
  const { json } = await command("s.yaml --format json", { cwd });
  expect(json.runs.map(({ turns }) => turns[3].factsSent)).toEqual([false, true, true]);
});

test("the manual states every limit", () => {
  const { savedRunBytes, ...others } = LIMITS;
  for (const limit of [...Object.values(others), savedRunBytes / 1e6]) {
    expect(read("docs/scenarios.md")).toContain(`| ${limit.toLocaleString("en")} `);
  }
});

test.each(pages)("every link in %s leads to a file", (page) => {
  const targets = [...read(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(
    ([, target]) => target,
  );
  expect(targets.filter((target) => !existsSync(join(packageRoot, dirname(page), target)))).toEqual(
    [],
  );
});

test.each(pages)("every link to a section in %s leads to a heading", (page) => {
  const anchorsIn = (file: string) =>
    [...read(file).matchAll(/^#+ (.+)/gm)].map(([, heading]) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = [...read(page).matchAll(/\]\(([\w/.-]+\.md)?#([^)]+)\)/g)].filter(
    ([, file, anchor]) => !anchorsIn(file ? join(dirname(page), file) : page).includes(anchor),
  );
  expect(broken.map(([link]) => link)).toEqual([]);
});

test("the editors' schema is the validator's", () => {
  expect(read("scenario.schema.json")).toBe(scenarioJsonSchema());
});
