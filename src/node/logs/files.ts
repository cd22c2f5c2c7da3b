// Finds the conversations in a file or a folder. A file's ending never decides whether it is a log.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { ifReadable, messageOf } from "../../core/errors.ts";
import type { Overrides } from "../../core/scenario.ts";
import type { Skipped } from "../../core/set.ts";
import type { Found } from "../../inputs/logs/found.ts";
import { conversationsOf, UNKNOWN } from "../../inputs/logs/items.ts";
import type { Item } from "../../inputs/logs/items.ts";
import { isScenario } from "../../inputs/logs/written.ts";
import { parseScenario } from "../../inputs/parse.ts";
import { isFile, otherFormat, readTextFile } from "../text-file.ts";
import { chunksOf } from "./chunks.ts";
import { itemsIn } from "./json-items.ts";

/** Gives nothing if the file is not a log. */
export function* conversationsInFile(path: string, overrides: Overrides = {}): Generator<Found> {
  try {
    yield* conversationsOf(itemsIn(path), path, overrides);
  } catch (error) {
    if (!isSystemError(error)) throw error;
    yield unopened(path, error);
  }
}

/** The first two conversations, which tell a log from a set. A lone JSON scenario is neither. */
export function firstConversations(path: string, overrides?: Overrides): Found[] {
  const [first, second] = conversationsInFile(path, overrides);
  if (!first || (!(second && "scenario" in second) && isLoneScenario(path))) return [];
  return second ? [first, second] : [first];
}

function isLoneScenario(path: string): boolean {
  const first = firstItem(path);
  return first?.where === path && "value" in first && isScenario(first.value);
}

/** A log and a saved run may both end in .jsonl, but a saved run opens with its header. */
export function opensAsLog(path: string): boolean {
  const first = firstItem(path);
  return !!first && !conversationsOf([first].values(), path, {}).next().done;
}

function firstItem(path: string): Item | undefined {
  try {
    const [first] = itemsIn(path);
    return first;
  } catch (error) {
    if (isSystemError(error)) return undefined;
    throw error;
  }
}

/** Every file below the folder that is not hidden, in the order of their names. */
export function* conversationsInFolder(folder: string, overrides: Overrides): Generator<Found> {
  let entries;
  try {
    entries = readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    return yield unopened(folder, error);
  }
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const path = join(folder, entry.name);
    // Unpacking a zip that a Mac made leaves a __MACOSX folder.
    if (entry.name.startsWith(".") || entry.name === "__MACOSX") continue;
    if (entry.isDirectory()) yield* conversationsInFolder(path, overrides);
    // A link to a folder is not followed, since it may lead in a circle.
    else if (!isFile(path)) yield { where: path, why: "it is not a plain file" };
    else yield* folderMember(path, overrides);
  }
}

function* folderMember(path: string, overrides: Overrides): Generator<Found> {
  let isLog = false;
  for (const found of conversationsInFile(path, overrides)) {
    isLog = true;
    yield found;
  }
  if (isLog) return;
  if (!/\.ya?ml$/i.test(path)) return yield whyNotALog(path);
  const scenario = ifReadable(() => parseScenario(readTextFile(path), path, overrides));
  yield scenario
    ? { where: path, scenario, uncounted: {} }
    : { where: path, why: "it is a scenario with a mistake. Play it alone to see which" };
}

export function whyNotALog(path: string): Skipped {
  const first = opensLikeJson(path) ? firstItem(path) : undefined;
  if (first && "why" in first) return first;
  const [opening] = chunksOf(path);
  const other = opening ? otherFormat(opening) : "is empty";
  return { where: path, why: other ? `it ${other}` : UNKNOWN };
}

export function opensLikeJson(path: string): boolean {
  const [opening] = chunksOf(path);
  return /^[\s[]*\{\s*"[^"\n]*"\s*:/.test(opening?.toString("utf8", 0, 1000) ?? "");
}

function isSystemError(error: unknown): boolean {
  return error instanceof Error && "syscall" in error;
}

function unopened(path: string, error: unknown): Skipped {
  // Node's message goes on to give the whole path, after a comma.
  return { where: path, why: `it cannot be read (${messageOf(error).split(",")[0]})` };
}
