import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { installWindowsNode, windowsPath } from "../../tools/servers/wine.ts";
import { cleanEnv, outcomeOf, scratch } from "../support/cli.ts";

const settings = await installWindowsNode();
const RELAY = fileURLToPath(new URL("relay.mjs", import.meta.url));

/** The address by which Windows' Node imports a file beside this one. */
export const moduleUrl = (path: string) => `file:///Z:${new URL(path, import.meta.url).pathname}`;

/** Starts Windows' Node, as `launch` starts ours. `output` gives what it has printed so far. */
export function windowsNode(args: string[], cwd: string) {
  const folder = scratch({ stdout: "", stderr: "" });
  const files = [join(folder, "stdout"), join(folder, "stderr")];
  const NODE_OPTIONS = `--import=${moduleUrl("../support/default-port.mjs")}`;
  // With no cache named, it uses the one in Wine's own AppData.
  const env = { ...cleanEnv({ ...settings, NODE_OPTIONS }), HISTORY_LAB_CACHE: undefined };
  const words = ["node", ...[RELAY, ...files].map(windowsPath), ...args];
  const child = spawn("wine", words, { cwd, env, stdio: "ignore" });

  function output() {
    const [stdout, stderr] = files.map((file) => readFileSync(file, "utf8"));
    return { stdout, stderr };
  }
  const done = once(child, "exit").then(([code]) => outcomeOf(output(), code, cwd));
  onTestFinished(async () => {
    child.kill("SIGKILL");
    await done;
  });
  return Object.assign(done, { output });
}
