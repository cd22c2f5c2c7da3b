// Remembers what each report held when it was written, so that an unedited one can be told from
// anything else that has its name. Each path has a small file of its own in the user's cache folder.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import envPaths from "env-paths";

export function recordReport(realPath: string, text: string): void {
  try {
    const entry = entryFor(realPath);
    mkdirSync(dirname(entry), { recursive: true });
    writeFileSync(entry, sha256(text));
  } catch {
    // The report is written. With no entry, the worst that follows is a request for --overwrite.
  }
}

export function reportState(realPath: string): "unedited" | "edited" | "unknown" {
  try {
    const recorded = readFileSync(entryFor(realPath), "utf8");
    return recorded === sha256(readFileSync(realPath)) ? "unedited" : "edited";
  } catch {
    return "unknown";
  }
}

function entryFor(realPath: string): string {
  const cache = process.env.HISTORY_LAB_CACHE || envPaths("history-lab", { suffix: "" }).cache;
  return join(cache, "reports", sha256(realPath));
}

function sha256(content: string | Buffer): string {
  return createHash("sha256").update(content).digest("hex");
}
