// Reads a user's file, or says why it cannot be read and how to save it.
import { readFileSync, statSync } from "node:fs";
import type { Stats } from "node:fs";
import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding-lite.js";
import { messageOf, UsageError } from "../core/errors.ts";
import { LIMITS } from "../core/limits.ts";
import { figure } from "../core/words.ts";

/** How files begin that people take for plain text, and that are not. */
const OTHER_FORMATS: [RegExp, string][] = [
  [
    /^\{\\rtf/,
    "is rich text (RTF). Save it as plain text; in TextEdit, use Format > Make Plain Text",
  ],
  [
    /^PK\cC\cD|^\xD0\xCF/,
    "is a Word, Excel or zip file. Save it as plain text, or a table as CSV; unpack a zip",
  ],
  [/^.\x8B/, "is compressed with gzip. Unpack it"],
  [/^%PDF-/, "is a PDF. Save its text as plain text"],
  [/^(.?|\xFF\xFE\0)\0/s, "is not UTF-8 text. Save the file as UTF-8"],
];

interface ReadOptions {
  maxBytes?: number;
  /** For a file of which only a part is used: bytes that are not UTF-8 become U+FFFD. */
  allowDamage?: boolean;
}

/** Reads a file that a person saved: UTF-8, or UTF-16 with its mark, with any line endings. */
export function readTextFile(
  path: string,
  { maxBytes = LIMITS.fileBytes, allowDamage = false }: ReadOptions = {},
): string {
  return decodeText(readBytes(path, maxBytes), path, allowDamage);
}

/** What a file is, and what to do, if it begins as one that is not plain text. */
export function otherFormat(bytes: Buffer): string | undefined {
  const opening = bytes.toString("latin1", 0, 8);
  return OTHER_FORMATS.find(([signature]) => signature.test(opening))?.[1];
}

export function decodeText(bytes: Buffer, path: string, allowDamage = false): string {
  const other = otherFormat(bytes);
  if (other) throw new UsageError(`${path} ${other}.`);
  try {
    const decoder = new TextDecoder(getBOMEncoding(bytes) ?? "utf-8", { fatal: !allowDamage });
    return decoder.decode(bytes).replace(/\r\n?/g, "\n");
  } catch {
    throw new UsageError(`${path} is not UTF-8 text. Save the file as UTF-8.`);
  }
}

export function readBytes(path: string, maxBytes: number): Buffer {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) throw new Error("there is no such file. Check the path.");
    if (!stats.isFile()) throw new Error("this is not a file. Name a file.");
    if (stats.size > maxBytes) {
      throw new Error(`it has ${figure(stats.size)} bytes, and the limit is ${figure(maxBytes)}.`);
    }
    return readFileSync(path);
  } catch (error) {
    throw new UsageError(`Cannot read ${path}: ${messageOf(error)}`);
  }
}

export function isFile(path: string): boolean {
  return statsOf(path)?.isFile() ?? false;
}

export function isFolder(path: string): boolean {
  return statsOf(path)?.isDirectory() ?? false;
}

function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}
