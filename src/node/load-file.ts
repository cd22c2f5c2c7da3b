// Loads a file that holds one conversation: a log if its content is one, and else a scenario.
import { statSync } from "node:fs";
import { parse } from "node:path";
import { ifReadable, UsageError } from "../core/errors.ts";
import { LIMITS } from "../core/limits.ts";
import type { Overrides, Scenario } from "../core/scenario.ts";
import type { Skipped } from "../core/set.ts";
import { isFields } from "../inputs/logs/fields.ts";
import type { Found } from "../inputs/logs/found.ts";
import { conversationsOf, KNOWN_FORMATS, UNKNOWN } from "../inputs/logs/items.ts";
import { isStrictJson, parseLooseJson } from "../inputs/logs/loose-json.ts";
import { isScenario } from "../inputs/logs/written.ts";
import { readTyped, scenarioOf } from "../inputs/parse.ts";
import { firstConversations, opensLikeJson, whyNotALog } from "./logs/files.ts";
import { readTextFile } from "./text-file.ts";

export const SCENARIO_ENDING = /\.(ya?ml|json|txt)$/i;

export function loadFile(path: string, overrides: Overrides): Scenario {
  const logs = firstConversations(path, overrides);
  const isJson = opensLikeJson(path);
  if (logs.every((found) => "why" in found) && isJson) {
    const retried = looseJsonLog(path, overrides);
    if (retried) return onlyOne([retried], path, overrides);
  }
  if (logs.length > 0) return onlyOne(logs, path, overrides);

  const mayBeTyped = SCENARIO_ENDING.test(path) && !isJson;
  if (!mayBeTyped && statSync(path).size > LIMITS.fileBytes) refuse(whyNotALog(path));
  const text = readTextFile(path);
  // A mistake in a scenario is explained as YAML, with its line. That would mislead for other files.
  const hasKey = isJson ? /"turns?"\s*:/i : /\bturns?:|^[\s-]*role:/im;
  if (!mayBeTyped && !hasKey.test(text)) refuse(whyNotALog(path));

  const typed = readTyped(text, path);
  if (isFields(typed.value) && "turns" in typed.value) return scenarioOf(typed, path, overrides);
  // Messages may also be written as YAML.
  const typedLogs = logsIn(typed.value, path, overrides);
  if (typedLogs.length > 0) return onlyOne(typedLogs, path, overrides);
  if (!isFields(typed.value)) refuse({ where: path, why: UNKNOWN });
  return scenarioOf(typed, path, overrides);
}

function looseJsonLog(path: string, overrides: Overrides): Found | undefined {
  const text = ifReadable(() => readTextFile(path));
  if (text === undefined || isStrictJson(text)) return undefined;
  const value = ifReadable(() => parseLooseJson(text, path));
  const logs = isScenario(value) ? [] : logsIn(value, path, overrides);
  return logs.length === 1 ? logs[0] : undefined;
}

function logsIn(value: unknown, path: string, overrides: Overrides): Found[] {
  return [...conversationsOf([{ where: path, value, bytes: 0 }].values(), path, overrides)];
}

function onlyOne([found, another]: Found[], path: string, { turns }: Overrides): Scenario {
  if (!found || another) refuseSet(path);
  if ("why" in found) refuse(found);
  const { name } = parse(path);
  const { scenario, where } = found;
  if (turns !== undefined && turns > scenario.turns.length) {
    throw new UsageError(`--turns ${turns}: ${name} has only ${scenario.turns.length}.`);
  }
  return { ...scenario, name, title: scenario.title === where ? name : scenario.title };
}

export function refuseSet(path: string): never {
  throw new UsageError(
    `${path} is a set of conversations, and only one can be used here. ` +
      "Play the set with the run or sweep command, or save one conversation in a file of its own.",
  );
}

function refuse({ where, why }: Skipped): never {
  const formats =
    `${KNOWN_FORMATS} A scenario is YAML or JSON that holds "turns:". ` +
    "For one user message on each line, name the file .txt.";
  throw new UsageError(`${where}: ${why}.${why === UNKNOWN ? ` ${formats}` : ""}`);
}
