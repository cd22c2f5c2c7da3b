import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { dirname } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { readRun, runScenario } from "../../src/index.ts";
import { scratch } from "../support/cli.ts";

const real = { ...fs };
const error = (code: string) => Object.assign(new Error(`${code}: from the test`), { code });

/** The source imports these functions by name, so Node must be told that one has changed. */
function spyOnFs(name: "appendFileSync" | "accessSync") {
  const spy = vi.spyOn(fs, name);
  syncBuiltinESMExports();
  onTestFinished(() => {
    spy.mockRestore();
    syncBuiltinESMExports();
  });
  return spy;
}

/** The third append writes half of its line, and fails. */
function fillDisk(forGood: boolean) {
  let appends = 0;
  spyOnFs("appendFileSync").mockImplementation((file, text) => {
    if (++appends < 3 || (appends > 3 && !forGood)) return real.appendFileSync(file, text);
    real.appendFileSync(file, String(text).slice(0, 30));
    throw error("ENOSPC");
  });
}

test("when the disk fills, the whole run moves to the temporary folder", async () => {
  fillDisk(false);
  const notices = [];
  const { file } = await runScenario("ravi", {
    provider: "scripted",
    results: scratch(),
    onNotice: (text) => notices.push(text),
  });
  onTestFinished(() => real.rmSync(dirname(file), { recursive: true }));
  expect(notices).toEqual([expect.stringContaining(`now being saved in ${file}`)]);
  expect(readRun(file).runs.map((run) => run.totalPromptTokens)).toEqual([273, 767, 554, 624]);
});

test("when that is full too, every turn is still reported", async () => {
  fillDisk(true);
  const notices = [];
  const { file, runs } = await runScenario("ravi", {
    provider: "scripted",
    results: scratch(),
    onNotice: (text) => notices.push(text),
  });
  expect(notices).toEqual([expect.stringContaining("shown, but not saved")]);
  expect(runs.map((run) => run.totalPromptTokens)).toEqual([273, 767, 554, 624]);
  expect(readRun(file).runs[0].turns).toHaveLength(2);
});

test("a read-only folder is refused before the run", async () => {
  spyOnFs("accessSync").mockImplementationOnce(() => {
    throw error("EROFS");
  });
  await expect(runScenario("ravi", { provider: "scripted", results: scratch() })).rejects.toThrow(
    /Cannot save runs.*EROFS.*--results/,
  );
});
