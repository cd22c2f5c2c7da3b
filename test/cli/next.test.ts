// The commands that end a run or a chat must do what they say when they are typed.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../support/cli.ts";
import { command } from "../support/command.ts";
import { fakeOllama } from "../support/fake-ollama.ts";

const savedFile = ({ stderr }) => /Saved in (\S+)/.exec(stderr)[1];
/** A Windows path is quoted, since Git Bash would drop its backslashes. */
const asTyped = (file: string) => (process.platform === "win32" ? `"${file}"` : file);

test("a resumed run is named, since a later one would be opened in its place", async () => {
  const cwd = scratch();
  const file = savedFile(await command("ravi none --provider scripted", { cwd }));
  const lines = readFileSync(join(cwd, file), "utf8").split("\n");
  writeFileSync(join(cwd, file), lines.slice(0, 4).join("\n"));
  await command("trivia none --provider scripted", { cwd });

  const { stdout } = await command("ravi --resume", { cwd });
  expect(stdout).toContain(`history-lab ui ${asTyped(file)}`);
  expect(stdout).toContain(`history-lab show ${asTyped(file)} --details`);
});

test("so is a resumed chat", async () => {
  const [cwd, { url }] = [scratch(), await fakeOllama()];
  const file = savedFile(await command(`chat --host ${url}`, { cwd, input: "First." }));
  await command(`chat --host ${url}`, { cwd, input: "Second." });

  const { stderr } = await command(`chat --resume ${file} --host ${url}`, { cwd, input: "More." });
  expect(stderr).toContain(`To carry on: history-lab chat --resume ${asTyped(file)} --host`);
  expect(stderr).toContain(`For the full report: history-lab show ${asTyped(file)}`);
});

test("a flag's value that is spelt like a mode stays in the command", async () => {
  const { stdout } = await command("ravi all --system all --format table --provider scripted");
  expect(stdout).toContain(
    "To measure the predicted modes: history-lab ravi --system all --provider scripted\n",
  );
});
