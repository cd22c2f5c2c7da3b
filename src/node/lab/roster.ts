// Reads the roster, and gives its bytes back with some cells filled in.
import { basename } from "node:path";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import type { Notify } from "../../core/ui.ts";
import { GRADESCOPE_METADATA, gradescopeRoster } from "../../lab/gradebook/gradescope.ts";
import { parseRoster } from "../../lab/gradebook/roster.ts";
import type { Roster, RosterClues } from "../../lab/gradebook/roster.ts";
import { editCells } from "../../lab/gradebook/sheet.ts";
import type { CellEdit } from "../../lab/gradebook/sheet.ts";
import { LIMITS } from "../../core/limits.ts";
import { decodeText, readBytes } from "../text-file.ts";

interface RosterFile extends Roster {
  bytes: Buffer;
}

export function readRoster(file: string, clues: RosterClues, notify: Notify): RosterFile {
  const bytes = readBytes(file, LIMITS.fileBytes);
  // Excel's own encodings damage only accented letters, which are seldom in the column of ids.
  const source = decodeText(bytes, file, true);
  const roster =
    basename(file) === GRADESCOPE_METADATA
      ? gradescopeRoster(source, file)
      : parseRoster(source, file, clues, notify);
  return { ...roster, bytes };
}

/**
 * Marks, quotes and separators are ASCII, so the file is edited without being decoded: Latin-1
 * carries any byte there and back. That keeps every name whole, whichever encoding it is in.
 */
export function editedRoster({ bytes, sheet }: RosterFile, edits: CellEdit[]): Buffer {
  const marked = getBOMEncoding(bytes);
  const bomLength = marked === "utf-8" ? 3 : marked ? 2 : 0;
  const carrier = bomLength === 2 ? "utf16le" : "latin1";
  const reordered = (some: Buffer): Buffer =>
    marked === "utf-16be" ? Buffer.from(some).swap16() : some;
  const source = reordered(bytes.subarray(bomLength)).toString(carrier);
  const edited = Buffer.from(editCells(source, sheet.delimiter, edits), carrier);
  return Buffer.concat([bytes.subarray(0, bomLength), reordered(edited)]);
}
