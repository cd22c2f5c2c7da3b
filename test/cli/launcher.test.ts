// The variables are those that npm 10 and 11 set. test/package runs each real npm.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { lostFormatHint, adaptToLauncher } from "../../src/cli/launcher.ts";
import { cli, scratch } from "../support/cli.ts";
import { command } from "../support/command.ts";

const NPM = { npm_lifecycle_event: "experiment", npm_package_name: "history-lab" };

function keptByNpm(flags) {
  for (const [name, value] of Object.entries({ ...NPM, INIT_CWD: "" })) vi.stubEnv(name, value);
  for (const [name, value] of Object.entries(flags)) vi.stubEnv(`npm_config_${name}`, value);
}

test.each([
  ["ravi all", { mode: "true" }, "ravi -- --mode all"],
  ["ravi", { mode: "all" }, "ravi -- --mode all"],
  ["ravi x", { model: "true" }, "ravi -- --model x"],
  ["ravi", { replay: "true" }, "ravi -- --replay"],
  ["ravi json", { replay: "true" }, "ravi -- --replay --format json"],
  ["ravi", { provder: "openai" }, "ravi -- --provder openai"],
  ["ravi all", { mdoe: "true" }, "ravi -- --mdoe all"],
  ["ravi", { host: "http://ann:hun=ter2@127.0.0.1:1" }, "ravi -- --host http://127.0.0.1:1"],
  ["show scenario 2", { turn: "true" }, "show scenario -- --turn 2"],
])("%s, with %j kept by npm, stops and prints the right command", (args, flags, expected) => {
  keptByNpm(flags);
  expect(() => adaptToLauncher(args.split(" "))).toThrow(
    new RegExp(`\nnpm run experiment ${expected}$`),
  );
  expect(lostFormatHint(args.split(" "))).toBe("");
});

test("a format whose flag npm kept fails, and prints the right command", async () => {
  const { stdout, stderr, code } = await cli("ravi json", { env: NPM });
  expect([code, stdout]).toEqual([2, ""]);
  expect(stderr).toContain("npm run experiment ravi -- --format json\n");
});

test("a run may have the name of a format", async () => {
  const cwd = scratch({ "scenario.yaml": "turns: [Hi]", "table.yaml": "turns: [Hi]" });
  for (const name of ["scenario", "table"]) await command(`${name}.yaml all`, { cwd });
  for (const args of ["compare scenario", "show scenario", "show table"]) {
    expect((await command(args, { cwd, env: NPM })).code, args).toBe(0);
  }
});

test("paths are relative to where the command was typed", async () => {
  const typedIn = scratch({ "talk.txt": "Hi\nBye" });
  const env = { ...NPM, INIT_CWD: typedIn };
  expect((await cli("talk.txt --mode none --results saved", { env })).code).toBe(0);
  expect(readdirSync(join(typedIn, "saved"))).toHaveLength(1);
});
