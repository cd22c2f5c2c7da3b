import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { packageRoot } from "../../src/node/bundled.ts";
import { launch, scratch } from "../support/cli.ts";
import { fakeService } from "../providers/fake-service.ts";
import { secretsIn, secretsOf } from "../lab/secrets.ts";
import { solvedLab } from "../lab/support.ts";
import { checkedSet } from "../support/made-up-sets.ts";
import { addressOfUi } from "../support/ui.ts";
import { clone } from "./clone.ts";
import { tarball } from "./tarball.ts";

const MODE = `import type { Mode } from "history-lab";
const mode: Mode = ({ system, history, next }) => [{ role: "system", content: system }, ...history.slice(-2), next];
export default mode;`;

const QUESTION_ONLY = "export default ({ next }) => [next];";

const PROGRAM = `import { readRun, runScenario } from "history-lab";
const { file } = await runScenario("ravi", { provider: "scripted", modes: ["all"] });
const total: number | null | undefined = readRun(file).runs[0]?.totalPromptTokens;
console.log(total);
// @ts-expect-error The types are real ones, not "any".
export const wrong: string = total;`;

const APPLICATION = `import { conversationOf, mode } from "history-lab/modes";
type Said = { role: "system" | "user" | "assistant"; content: string; id?: number };
const stored: Said[] = ["My bike is red.", "Noted.", "Tea?", "No.", "Cake?", "Yes.", "Which bikes?"].map(
  (content, id) => ({ role: id % 2 ? "assistant" : "user", content, id }),
);
const sent: Said[] = await mode("best6")(conversationOf(stored), { size: () => 1 });
console.log(sent.map(({ id }) => id).join());
// @ts-expect-error The types are real ones, not "any".
export const wrong: string = mode("all");`;

const npm = (cwd: string, ...args: string[]) =>
  launch(process.execPath, [process.env.npm_execpath!, ...args], { cwd });

/** tsx has packages of its own on some systems and in some versions, which are left out here. */
function installedIn(cwd: string) {
  const { packages } = JSON.parse(readFileSync(join(cwd, "package-lock.json"), "utf8"));
  const names = Object.keys(packages).map((path) => path.replace("node_modules/", ""));
  return names.filter(
    (name) => !/^$|^@esbuild\/|^fsevents$|tsconfig|^resolve-pkg-maps$/.test(name),
  );
}

/** `cwd` has a students' folder, lab, and a solved one, key. */
async function expectTwoPrograms(cwd: string) {
  const labMjs = (folder: string, line: string) =>
    launch(process.execPath, [`${folder}/lab.mjs`, ...line.split(" ")], { cwd });
  const secrets = secretsOf(await solvedLab());
  expect(secretsIn(join(cwd, "key"), secrets, "lab.mjs")).toEqual(Object.keys(secrets));
  await labMjs("key", "handout --out from-key");
  await labMjs("lab", "handout --student ab123 --out mine");
  for (const folder of ["lab", "from-key", "mine"]) {
    expect(secretsIn(join(cwd, folder), secrets)).toEqual([]);
    expect(existsSync(join(cwd, folder, "lab.html"))).toBe(folder !== "mine");
  }
  await labMjs("mine", "submit mine");
  expect((await labMjs("key", "grade mine/ab123.submission.json")).text).toContain("ab123 0 ");
  expect((await labMjs("mine", "grade mine")).stderr).toContain("has no grade");
}

const SOURCES = { tarball, git: () => `git+${pathToFileURL(packageRoot)}` };

/** Starts the installed `ui`, and has it give its page and play a scenario. */
async function expectUi(cwd: string) {
  const args = "node_modules/history-lab/dist/cli.js ui --provider scripted --no-open".split(" ");
  const { url } = await addressOfUi(launch(process.execPath, args, { cwd }));
  expect(await (await fetch(url)).text()).toMatch(/Ravi and the office switch.*<script/s);
  const body = JSON.stringify({ scenario: "ravi", modes: ["all"] });
  const played = await (await fetch(`${url}api/play`, { method: "POST", body })).text();
  expect(played).toMatch(/"promptTokens":246.*\{"type":"ended"\}\n$/s);
}

test.each(Object.keys(SOURCES))(
  "installed from a %s, it works outside the checkout",
  async (source) => {
    const cwd = scratch({
      "package.json": '{ "type": "module" }',
      "my-mode.ts": MODE,
      "program.ts": PROGRAM,
      "application.ts": APPLICATION,
      "chat.mjs": readFileSync(join(packageRoot, "test/clients/pairs3.mjs")),
      "set.jsonl": checkedSet(5),
    });
    expect(await npm(cwd, "install", "--allow-git=all", SOURCES[source]())).toMatchObject({
      code: 0,
    });
    const historyLab = (line: string, ...more: string[]) =>
      npm(cwd, "exec", "--offline", "--", "history-lab", ...line.split(" "), ...more);

    expect((await historyLab("ravi")).text).toMatch(
      /no model ran.*Turn none all last4 last4\+facts .*Total 273 767 554 624 /,
    );
    // Every other library is in dist/, once. lab.mjs would hold them all again.
    expect(installedIn(cwd)).toEqual(["@pydantic/genai-prices", "esbuild", "history-lab", "tsx"]);
    expect(readdirSync(join(cwd, "node_modules/history-lab/dist"))).not.toContain("lab.mjs");
    expect(readdirSync(join(cwd, "results"))).toHaveLength(1);
    expect((await historyLab("compare reference/long")).text).toContain("smollm2:360m");
    expect(
      (await historyLab("ravi ./my-mode.ts --format json")).json.runs[0].totalPromptTokens,
    ).toBe(466);
    expect((await historyLab("show --format html")).stdout).toContain("<svg");
    await expectUi(cwd);
    const watched = await historyLab("watch ravi --port 0 --run", "node chat.mjs");
    expect(watched.text).toContain("sent 723 prompt tokens in 5 requests. It works as pairs3");
    // Five conversations have five turns each, and all sends the answer to each one's ask.
    const set = await historyLab("set.jsonl all none");
    expect(set.text).toMatch(/all 25 .* none 25 .* all 5 of 5 none 0 of 5 /);
    await historyLab("handout --out lab");
    await historyLab("handout --solved --out key");
    await expectTwoPrograms(cwd);
    const alone = scratch({
      "lab.mjs": readFileSync(join(cwd, "lab/lab.mjs")),
      "mine.mjs": QUESTION_ONLY,
    });
    const played = await launch(process.execPath, ["lab.mjs", "ravi", "all", "./mine.mjs"], {
      cwd: alone,
    });
    expect(played.text).toMatch(/Total 767 198 /);
    expect(readFileSync(join(alone, "lab.mjs"), "utf8").includes("<|endofprompt|>")).toBe(false);
    expect(
      readFileSync(join(cwd, "node_modules/history-lab/scenario.schema.json"), "utf8"),
    ).toContain("recall");

    const tsc = join(packageRoot, "node_modules/typescript/bin/tsc");
    const flags =
      "--strict --module nodenext --target es2022 program.ts application.ts my-mode.ts".split(" ");
    expect(await launch(process.execPath, [tsc, ...flags], { cwd })).toMatchObject({
      stdout: "",
      code: 0,
    });
    expect((await launch(process.execPath, ["program.js"], { cwd })).stdout).toBe("767\n");
    expect((await launch(process.execPath, ["application.js"], { cwd })).stdout).toBe(
      "0,1,4,5,6\n",
    );
  },
);

test("a checkout installed without its development packages works whole", async () => {
  const cwd = clone();
  expect(await npm(cwd, "ci", "--omit=dev")).toMatchObject({ code: 0 });
  expect(existsSync(join(cwd, "node_modules/typescript"))).toBe(false);
  // npm would put a library here if a development package had taken its name. src/ could not see it.
  expect(existsSync(join(cwd, "libraries/node_modules"))).toBe(false);
  const experiment = (line: string) =>
    npm(cwd, "run", "-s", "experiment", "--", ...line.split(" "));

  const { flags } = await fakeService();
  for (const provider of ["openai", "anthropic"]) {
    expect((await experiment(`ada all ${flags(provider)} --format html`)).stdout).toContain("<svg");
  }
  expect(await experiment("handout --out lab")).toMatchObject({ code: 0 });
  await experiment("handout --solved --out key");
  await expectTwoPrograms(cwd);
  for (const program of ["lab/lab.mjs", "dist/cli.js"]) {
    expect((await launch(process.execPath, [program, "ravi"], { cwd })).text).toContain(
      "Total 273 767 ",
    );
  }
});
