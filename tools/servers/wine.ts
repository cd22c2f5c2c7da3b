// Windows' own Node, and a private Wine to run it in. Both are set up on first use.
import { existsSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { condaProgram } from "./conda.ts";
import { serversDir } from "./folders.ts";
import { findProgram, run } from "./programs.ts";

const NODE_VERSION = "22.22.2";

/** Gives the variables with which `wine node` starts that Node. */
export async function installWindowsNode(): Promise<Record<string, string>> {
  if (!findProgram("wine")) {
    throw new Error("Wine is not on PATH. On Debian, run: apt-get install wine wine64 binutils");
  }
  const forWindows = ["--platform", "win-64", "--no-deps"];
  const node = await condaProgram("node.exe", "nodejs", NODE_VERSION, "*", forWindows);
  const settings = {
    WINEPREFIX: join(serversDir, "wine"),
    WINEPATH: windowsPath(dirname(node)),
    WINEDEBUG: "-all",
    // Left alone, Wine would offer to download .NET and a browser, and add to the desktop's menus.
    WINEDLLOVERRIDES: "mscoree,mshtml,winemenubuilder.exe=",
    // Wine reads the names of files in the locale's encoding.
    LC_ALL: "C.UTF-8",
  };
  const receipt = join(settings.WINEPREFIX, "installed");
  if (existsSync(receipt)) return settings;

  await run("winecfg", ["-v", "win10"], { ...process.env, ...settings });
  await addRandomNumbers(settings.WINEPREFIX);
  writeFileSync(receipt, "");
  return settings;
}

/** Wine shows the whole file system as drive Z. */
export function windowsPath(path: string): string {
  return `Z:${path.replaceAll("/", "\\")}`;
}

/**
 * esbuild, like every Go program, calls ProcessPrng, which Windows has and Wine 8 lacks. This makes
 * a library that holds no code, and passes the call to an older function with the same arguments.
 */
async function addRandomNumbers(prefix: string): Promise<void> {
  const exports = join(prefix, "bcryptprimitives.def");
  writeFileSync(exports, "EXPORTS\nProcessPrng = advapi32.SystemFunction036\n");
  const library = join(prefix, "drive_c/windows/system32/bcryptprimitives.dll");
  await run("ld", ["-m", "i386pep", "--dll", "-e", "0", "-o", library, exports], process.env);
}
