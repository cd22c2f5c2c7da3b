// Each major version of npm treats flags and git in its own way. npm 12 warns on Node 20, but runs.
import { appendFileSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { stripVTControlCharacters } from "node:util";
import { expect, test } from "vitest";
import { packageRoot } from "../../src/node/bundled.ts";
import { cleanEnv, launch, scratch } from "../support/cli.ts";
import { clone } from "./clone.ts";

/** Installs that version of npm, and gives a function that runs it. Scripts find the same one. */
async function npmOfVersion(major) {
  const home = scratch({ "package.json": "{}" });
  const args = [process.env.npm_execpath, "install", `npm@${major}`];
  expect(await launch(process.execPath, args, { cwd: home })).toMatchObject({ code: 0 });
  const program = join(home, "node_modules/npm/bin/npm-cli.js");
  const env = { PATH: join(home, "node_modules/.bin") + delimiter + cleanEnv().PATH };
  return (cwd, ...words) => launch(process.execPath, [program, ...words], { cwd, env });
}

test.each([
  [10, "ravi -- --mode all", "ravi -- --format json"],
  [11, "ravi -- --mode all", "ravi -- --format json"],
  [12, "Unknown cli flag", "Invalid abbreviated flag"],
])("npm %i starts a fresh clone, and loses no flag in silence", async (major, ...refusals) => {
  const [npm, cwd] = [await npmOfVersion(major), clone()];
  const experiment = (line) => npm(cwd, "run", "experiment", ...line.split(" "));
  // The development packages take long to install, and `npm it` shows that each version can.
  appendFileSync(join(cwd, ".npmrc"), "omit=dev\n");
  expect((await npm(cwd, "start")).text).toContain("Total 273 767 ");
  // A rewritten lock file would stand in the way of the student's next git pull.
  expect((await launch("git", ["diff", "--name-only"], { cwd })).stdout).toBe(".npmrc\n");
  expect((await experiment("ravi -- --mode none --format json")).text).toContain('"mode": "none"');
  for (const [at, line] of ["ravi --mode all", "ravi --format json"].entries()) {
    const { code, stderr } = await experiment(line);
    expect([code === 0, stderr]).toEqual([false, expect.stringContaining(refusals[at])]);
  }
});

// .ci/run has npm 10 and 12 run all of the tests in this way.
test("npm 11 installs a fresh clone and tests it, with npm it", async () => {
  const [npm, cwd] = [await npmOfVersion(11), clone()];
  const { scripts } = JSON.parse(readFileSync(join(cwd, "package.json"), "utf8"));
  await npm(cwd, "pkg", "set", `scripts.test=${scripts.test} test/cli/launcher.test.ts`);
  const { code, text, stderr } = await npm(cwd, "it");
  expect(code, stderr).toBe(0);
  expect(stripVTControlCharacters(text)).toContain("Test Files 1 passed");
});

test("npm 12 installs from git with the manual's flag, and needs no script approved", async () => {
  const [npm, cwd] = [await npmOfVersion(12), scratch({ "package.json": "{}" })];
  const manual = readFileSync(join(packageRoot, "docs/commands.md"), "utf8");
  const words = /npm (install(?: --\S+)*) git\+file:/.exec(manual)[1].split(" ");
  const { code, stderr } = await npm(cwd, ...words, `git+${pathToFileURL(packageRoot)}`);
  expect(code, stderr).toBe(0);
  const { text } = await npm(cwd, "exec", "--offline", "--", "history-lab", "ravi");
  expect(text).toContain("Total 273 767 ");
});
