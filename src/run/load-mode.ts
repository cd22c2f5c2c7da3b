import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { messageOf, UsageError } from "../errors.ts";
import type { Mode, NamedMode } from "../modes/mode.ts";
import { isModeFile, parseMode } from "../modes/names.ts";
import { buildMode } from "../modes/remedies.ts";
import { isFile } from "../text-file.ts";
import { guarded, lineIn } from "./guard-mode.ts";

/** Only for names that the user typed: a scenario or a saved run must never choose code to load. */
export async function loadMode(name: string): Promise<NamedMode> {
  if (!isModeFile(name)) return buildMode(parseMode(name));
  if (!isFile(name)) throw new UsageError(`There is no mode file ${name}. Check the path.`);

  const url = pathToFileURL(resolve(name)).href;
  let exported: { default?: unknown };
  try {
    exported = name.endsWith("ts")
      ? await (await import("tsx/esm/api")).tsImport(url, import.meta.url)
      : await import(url);
  } catch (error) {
    throw new UsageError(`Cannot load ${name}${lineIn(error, url)}: ${messageOf(error)}`);
  }
  // Outside a "type": "module" package, tsx nests the default export one level deeper.
  const select: unknown = Object(exported.default).default ?? exported.default;
  if (typeof select !== "function") {
    throw new UsageError(
      `${name} must have a function as its default export: export default (…) => […]`,
    );
  }
  return { name, select: guarded(select as Mode, url) };
}
