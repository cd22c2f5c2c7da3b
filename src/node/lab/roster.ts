import type { Notify } from "../../core/ui.ts";
import { parseRoster } from "../../lab/gradebook/roster.ts";
import { readTextFile } from "../text-file.ts";

export function readRoster(
  file: string,
  column: string | undefined,
  handedIn: string[],
  notify: Notify,
): string[] {
  // Excel's own encodings damage only accented letters, which are seldom in the column of ids.
  return parseRoster(readTextFile(file, { allowDamage: true }), file, column, handedIn, notify);
}
