import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { packageRoot } from "../../src/node/bundled.ts";
import { blankPage } from "../support/browser.ts";

const PORTABLE = /^(core|modes|analysis|engine|inputs|providers|report|lab)\/.*(?<!\.d)\.ts$/;

const PLAY = `
import { analyseRun } from "./analysis/result.ts";
import { settingsOf } from "./core/defaults.ts";
import { inMemory, newRun } from "./core/run/run.ts";
import { runExperiment } from "./engine/experiment.ts";
import { parseScenario } from "./inputs/parse.ts";
import { buildMode } from "./modes/build.ts";
import { parseMode } from "./modes/names.ts";
import { scriptedModel } from "./providers/scripted.ts";

globalThis.play = async (yaml) => {
  const scenario = parseScenario(yaml, "ravi.yaml");
  const model = scriptedModel(4096);
  const setup = { kind: "experiment", modes: scenario.modes, server: model.server, settings: settingsOf({}) };
  const run = newRun(setup, scenario);
  const modes = scenario.modes.map((name) => buildMode(parseMode(name)));
  await runExperiment({ recorder: inMemory(run), model, modes });
  return analyseRun(run).map(({ mode, totalPromptTokens }) => [mode, totalPromptTokens]);
};`;

/** Every export of every file is kept, so that the bundler can leave nothing out. */
async function bundleEveryFile() {
  const resolveDir = join(packageRoot, "src");
  const files = readdirSync(resolveDir, { recursive: true, encoding: "utf8" })
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => PORTABLE.test(path));
  expect(new Set(files.map((path) => path.split("/")[0])).size).toBe(8);
  const exported = files.map((path, at) => `export * as file${at} from "./${path}";`);
  const { outputFiles, warnings } = await build({
    stdin: { contents: exported.join("\n") + PLAY, resolveDir },
    bundle: true,
    platform: "browser",
    globalName: "everything",
    write: false,
  });
  expect(warnings).toEqual([]);
  return outputFiles[0].text;
}

test("all that is not Node's loads in a browser, and plays Ravi from his YAML", async () => {
  const content = await bundleEveryFile();
  const { page, events } = await blankPage();
  await page.addScriptTag({ content });
  expect(events).toEqual([]);

  const yaml = readFileSync(join(packageRoot, "experiments/ravi.yaml"), "utf8");
  expect(await page.evaluate((text) => globalThis.play(text), yaml)).toEqual([
    ["none", 273],
    ["all", 767],
    ["last4", 554],
    ["last4+facts", 624],
  ]);
});
