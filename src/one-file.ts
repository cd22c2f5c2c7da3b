import { readFileSync } from "node:fs";

/** This program as one file that needs nothing but Node: the text of `lab.mjs`. */
export async function programAsOneFile(): Promise<string> {
  // In a checkout it is made afresh, so that it has every change to the code and the scenarios.
  if (import.meta.url.endsWith(".ts"))
    return (await import("../scripts/bundle.ts")).bundleOneFile();
  return readFileSync(new URL("lab.mjs", import.meta.url), "utf8");
}
