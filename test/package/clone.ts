import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { packageRoot } from "../../src/node/bundled.ts";
import { scratch } from "../support/cli.ts";

/** What is committed, so that a file left out of git is missed here too. */
export function clone(parent = scratch()) {
  const folder = join(parent, "My Lab");
  execFileSync("git", ["clone", "-q", packageRoot, folder]);
  return folder;
}
