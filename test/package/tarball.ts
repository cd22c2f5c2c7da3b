import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../../src/node/bundled.ts";
import { clone } from "./clone.ts";

/** Packs what is committed, with this checkout's packages, and gives the file's path. */
export function tarball(parent?: string) {
  const cwd = clone(parent);
  symlinkSync(join(packageRoot, "node_modules"), join(cwd, "node_modules"), "junction");
  const pack = [process.env.npm_execpath!, "pack", "-s"];
  return join(cwd, execFileSync(process.execPath, pack, { cwd, encoding: "utf8" }).trim());
}
