import { readFileSync } from "node:fs";
import { isCheckout } from "./bundled.ts";

/** This program as one file that needs nothing but Node: the text of `lab.mjs`. */
export async function programAsOneFile(): Promise<string> {
  // In a checkout it is made afresh, so that it has every change to the code and the scenarios.
  if (isCheckout) return (await import("../../tools/bundle.ts")).bundleOneFile();
  return readFileSync(new URL("lab.mjs", import.meta.url), "utf8");
}
