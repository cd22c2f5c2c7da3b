import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../support/cli.ts";
import { command } from "../../support/command.ts";
import { fakeOllama } from "../../support/fake-ollama.ts";

test("/save replaces a file when it is told to", async () => {
  const cwd = scratch({ "my talk.yaml": "mine" });
  const input = 'Hello.\n/save "my talk.yaml" --overwrite\n';
  await command(`chat --host ${(await fakeOllama()).url}`, { cwd, input });
  expect(readFileSync(join(cwd, "my talk.yaml"), "utf8")).toContain("Hello.");
});
