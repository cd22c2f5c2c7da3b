// Remembers what each report held when it was written, so that an unedited one can be told from
// anything else that has its name. Each path has a small file of its own in the user's cache folder.
import { hash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { cacheFolder } from "./cache-folder.ts";

export function recordReport(realPath: string, text: string | Uint8Array): void {
  try {
    const entry = entryFor(realPath);
    mkdirSync(dirname(entry), { recursive: true });
    writeFileSync(entry, hash("sha256", text));
  } catch {
    // The report is written. With no entry, the worst that follows is a request for --overwrite.
  }
}

export function reportState(realPath: string): "unedited" | "edited" | "unknown" {
  try {
    const recorded = readFileSync(entryFor(realPath), "utf8");
    return recorded === hash("sha256", readFileSync(realPath)) ? "unedited" : "edited";
  } catch {
    return "unknown";
  }
}

function entryFor(realPath: string): string {
  return join(cacheFolder("reports"), hash("sha256", realPath));
}
