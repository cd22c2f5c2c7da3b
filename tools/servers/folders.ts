import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const serversDir = resolve(
  process.env.HISTORY_LAB_SERVERS || fileURLToPath(new URL("../../.servers", import.meta.url)),
);

export const modelsDir = join(serversDir, "models");

const scratchDirs = new Set<string>();
process.on("exit", () => scratchDirs.forEach(discard));

/** A new folder that lasts no longer than this process, so that nothing half-made is reused. */
export function scratchDir(label: string): string {
  mkdirSync(serversDir, { recursive: true });
  const dir = mkdtempSync(join(serversDir, `${label}-`));
  scratchDirs.add(dir);
  return dir;
}

export function keep(dir: string): void {
  scratchDirs.delete(dir);
}

export function discard(dir: string): void {
  scratchDirs.delete(dir);
  rmSync(dir, { recursive: true, force: true, maxRetries: 3 });
}
