// Finds the files that come with the program, in a checkout, an installed copy or lab.mjs.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { readTextFile } from "./text-file.ts";

/** The one-file build (`lab.mjs`) has no folders beside it, so it carries their files inside. */
declare const EMBEDDED_FILES: Record<string, Record<string, string>> | undefined;
export const embedded = typeof EMBEDDED_FILES === "undefined" ? undefined : EMBEDDED_FILES;

export const BUNDLED_FOLDERS = ["experiments", "results/reference"] as const;
export type BundledFolder = (typeof BUNDLED_FOLDERS)[number];

/** This file is in src/node/ in a checkout, and bundled into dist/ in an installed copy. */
export const isCheckout: boolean = import.meta.url.endsWith(".ts");
export const packageRoot: string = fileURLToPath(
  new URL(isCheckout ? "../.." : "..", import.meta.url),
);

export function listBundled(folder: BundledFolder): string[] {
  if (embedded) return Object.keys(embedded[folder] ?? {});
  const path = join(packageRoot, folder);
  return existsSync(path) ? readdirSync(path).filter((name) => !name.startsWith(".")) : [];
}

export function readBundled(folder: BundledFolder, name: string): string {
  return embedded?.[folder]?.[name] ?? readTextFile(join(packageRoot, folder, name));
}
