import { expect, test } from "vitest";
import { cli, scratch } from "../support/cli.ts";
import { command } from "../support/command.ts";
import { fakeOllama } from "../support/fake-ollama.ts";

test.each([
  ["ravi --num-ctx abc", "whole number"],
  ["ravi --num-ctx -1", "whole number"],
  ["ravi --num-ctx 2.5", "whole number"],
  ["ravi --num-ctx 9 --num-ctx 9", "given twice"],
  ["show a --run b --run c", "--run is not a flag"],
  ["ravi --scenario b --scenario c", "--scenario is not a flag"],
  ["sweep a --scenario b --scenario c", "--scenario is not a flag"],
  ["see a --name b --name c", "--name is not a flag"],
  ["submit --folder b --folder c", "--folder is not a flag"],
  ["ravi --num-ctx", "needs a value"],
  ["ravi --modes none", '--modes is not a flag of this command. Did you mean "--mode"?'],
  ["ravi --mdoe all", 'Did you mean "--mode"'],
  ["ravi --mode last0", "at least 1"],
  ["ravi --repeat 101", "from 1 to 100"],
  ["ravi --turns 6", "has only 5"],
  ["ravi --format xml", "takes table, markdown"],
  ["ravi --prices 1,2", "INPUT,CACHED,OUTPUT"],
  ["ravi --var topic", "name=value"],
  ["ravi --replay=maybe", "takes no value"],
  ["ravi --out no/such/folder.md", "folder does not exist"],
  ["ravi --results bad.yaml/x", "--results"],
  ["ravi --mode ./absent.ts", "no mode file"],
  ["ravi --resume", "nothing to resume"],
  ["ravy", 'Did you mean "ravi"'],
  ["ada all+facts", "no facts to pin"],
  ["bad.yaml", "bad.yaml:3:"],
  ["talk.txt --replay", 'needs a "reply:" line on turn 1'],
  ["ravi all+summary --provider scripted", "scripted cannot write a summary"],
  ["show", "no saved run"],
  ["list --results talk.txt", "Name a folder"],
  ["compare", "needs"],
])("%s: one line, exit 2, no request", async (args, expected) => {
  const server = await fakeOllama();
  const cwd = scratch({ "bad.yaml": "turns:\n  - user: Hi\n    recal: x", "talk.txt": "Hi\nBye" });
  const { stdout, stderr, code } = await command(args, { cwd, env: { OLLAMA_HOST: server.url } });
  expect({ stdout, code, requests: server.paths }).toEqual({ stdout: "", code: 2, requests: [] });
  expect(stderr.trim().split("\n")).toEqual([expect.stringContaining(expected)]);
});

test("help fits 80 columns, with the everyday flags first", async () => {
  const { stdout, code } = await cli("--help");
  expect(code).toBe(0);
  expect(stdout.split("\n").filter((line) => line.length > 80)).toEqual([]);
  expect(stdout).toMatch(/--mode .*--replay .*--concurrency/s);
});

test("a password inside --host is not echoed in the command under predicted rows", async () => {
  const { url } = await fakeOllama();
  const { stdout, stderr } = await command(
    `ravi all --host ${url.replace("//", "//ann:hun=ter2@")}`,
  );
  expect(stdout).toContain(`history-lab ravi --host ${url}\n`);
  expect(stdout + stderr).not.toMatch(/ann:|hun=/);
});

test("a closed pipe ends quietly, with the run saved", async () => {
  const running = cli("steady --format json");
  running.child.stdout.destroy();
  const { stderr, code, cwd } = await running;
  expect(stderr).not.toMatch(/EPIPE|\n\s+at /);
  expect(code).toBe(0);
  expect((await command("show --format json", { cwd })).json.status).toBe("complete");
});
