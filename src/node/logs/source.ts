// Tells a scenario from a log or a set, and gives the conversations of any of them as a stream.
import { dirname, parse, relative, resolve } from "node:path";
import { setImmediate } from "node:timers/promises";
import { UsageError } from "../../core/errors.ts";
import type { Overrides } from "../../core/scenario.ts";
import type { Skipped } from "../../core/set.ts";
import { count } from "../../core/words.ts";
import type { Found } from "../../inputs/logs/found.ts";
import { KNOWN_FORMATS } from "../../inputs/logs/items.ts";
import { findFile, isSetFolder, loadScenario } from "../load-scenario.ts";
import { conversationsInFile, conversationsInFolder, firstConversations } from "./files.ts";

export interface ConversationSource {
  /** A scenario or a log is one conversation, which `loadScenario` gives too. */
  kind: "scenario" | "log" | "set";
  name: string;
  /** Starts again on each call, and gives the same conversations in the same order. */
  read(): AsyncGenerator<Found>;
}

export function openSource(nameOrPath: string, overrides: Overrides = {}): ConversationSource {
  const source = (
    kind: ConversationSource["kind"],
    root: string,
    find: () => Iterable<Found>,
  ): ConversationSource => ({
    kind,
    name: parse(resolve(nameOrPath)).name,
    read: () => streamOf(find(), nameOrPath, root),
  });
  if (isSetFolder(nameOrPath)) {
    return source("set", nameOrPath, () => conversationsInFolder(nameOrPath, overrides));
  }
  const path = findFile(nameOrPath);
  const found = path ? firstConversations(path).length : 0;
  const root = dirname(path ?? nameOrPath);
  if (path && found > 1) return source("set", root, () => conversationsInFile(path, overrides));
  return source(found === 1 ? "log" : "scenario", root, () => {
    const scenario = loadScenario(nameOrPath, overrides);
    return [{ where: path ?? nameOrPath, scenario, uncounted: scenario.uncounted ?? {} }];
  });
}

/** Files are read without waiting, so it pauses now and then to let a Ctrl-C be noticed. */
const BETWEEN_PAUSES = 50;

/** A report is passed on, so its places are given from `root`, and name no folder above the set. */
async function* streamOf(all: Iterable<Found>, path: string, root: string): AsyncGenerator<Found> {
  let [total, skipped] = [0, 0];
  let first: Skipped | undefined;
  for (const found of all) {
    if ("why" in found) [first, skipped] = [first ?? found, skipped + 1];
    yield { ...found, where: relative(root, found.where) };
    if (++total % BETWEEN_PAUSES === 0) await setImmediate();
  }
  if (skipped < total) return;
  const cause = first
    ? `${count(skipped, "item")} skipped, first ${first.where}: ${first.why}`
    : "The folder is empty";
  throw new UsageError(`No conversation in ${path} can be played. ${cause}. ${KNOWN_FORMATS}`);
}
