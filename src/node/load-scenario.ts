// Finds a scenario by its name or its path, among the bundled ones and the user's own.
import { readdirSync } from "node:fs";
import { join, parse as parsePath } from "node:path";
import { ifReadable, UsageError } from "../core/errors.ts";
import type { Overrides, Scenario } from "../core/scenario.ts";
import type { Notify } from "../core/ui.ts";
import { didYouMean, listed } from "../core/words.ts";
import { parseScenario } from "../inputs/parse.ts";
import { listBundled, readBundled } from "./bundled.ts";
import { loadFile, refuseSet } from "./load-file.ts";
import { isFile, isFolder } from "./text-file.ts";

const ENDINGS = [".yaml", ".yml", ".json", ".txt"];

export function bundledScenarioNames(): string[] {
  return namesOf(listBundled("experiments"));
}

function namesOf(files: string[]): string[] {
  return files
    .map((file) => parsePath(file))
    .filter(({ ext }) => ENDINGS.includes(ext))
    .map(({ name }) => name);
}

/** Every scenario that has a name, and any file that is given, each with the name that loads it. */
export function listScenarios(given?: string, notify?: Notify): [string, Scenario][] {
  const own = isFolder("experiments") ? namesOf(readdirSync("experiments")) : [];
  const names = new Set([...(given ? [given] : []), ...bundledScenarioNames(), ...own]);
  return [...names].flatMap((name) => {
    const scenario = ifReadable(() => loadScenario(name), notify);
    return scenario ? [[name, scenario]] : [];
  });
}

export function findFile(nameOrPath: string): string | undefined {
  const named = ENDINGS.map((ending) => join("experiments", nameOrPath + ending));
  return [nameOrPath, ...named].find(isFile);
}

/** A scenario's name wins over a folder of that name, which `./name` still reaches. */
export function isSetFolder(nameOrPath: string): boolean {
  if (!isFolder(nameOrPath) || bundledScenarioNames().includes(nameOrPath)) return false;
  return /[\\/]/.test(nameOrPath) || !findFile(nameOrPath);
}

/** Takes a path, or the name of a scenario in `./experiments`, or of a bundled one. */
export function loadScenario(nameOrPath: string, overrides: Overrides = {}): Scenario {
  if (isSetFolder(nameOrPath)) refuseSet(nameOrPath);
  const path = findFile(nameOrPath);
  if (path) return loadFile(path, overrides);

  const files = ENDINGS.map((ending) => nameOrPath + ending);
  const bundled = listBundled("experiments").find((file) => files.includes(file));
  if (bundled) {
    return parseScenario(readBundled("experiments", bundled), `experiments/${bundled}`, overrides);
  }
  const names = bundledScenarioNames();
  throw new UsageError(
    `There is no scenario or file "${nameOrPath}".` +
      `${didYouMean(nameOrPath, [...files.filter(isFile), ...names])} ` +
      `The bundled scenarios are ${listed(names)}.`,
  );
}
