import { readFileSync, statSync } from "node:fs";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { messageOf, UsageError } from "./errors.ts";
import { LIMITS } from "./limits.ts";
import { figure } from "./words.ts";

/** Reads a file that a person saved: UTF-8, or UTF-16 with its mark, with any line endings. */
export function readTextFile(path: string, maxBytes: number = LIMITS.fileBytes): string {
  const text = legacyHookDecode(readBytes(path, maxBytes)).replace(/\r\n?/g, "\n");
  const badAt = text.search(/[\0\uFFFD]/);
  if (badAt >= 0) {
    const line = text.slice(0, badAt).split("\n").length;
    throw new UsageError(`${path}:${line}: this is not UTF-8 text. Save the file as UTF-8.`);
  }
  return text;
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
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
