import { execFileSync } from "node:child_process";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { modelsDir } from "../../tools/servers/folders.ts";
import { ollamaBinary } from "../../tools/servers/ollama.ts";
import { cleanEnv, scratch } from "./cli.ts";

/** The environment of a machine where Ollama is installed but not running. */
export async function ollamaOnPath() {
  const home = scratch({ pid: "" });
  const script = `#!/bin/sh\necho $$ > "$HOME/pid"\nexec "${await ollamaBinary()}" "$@"\n`;
  writeFileSync(join(home, "ollama"), script, { mode: 0o755 });
  // A path of its own, by which this server's model runners can be told from any other's.
  const models = join(home, "models");
  symlinkSync(modelsDir, models);
  return {
    env: { PATH: home + delimiter + cleanEnv().PATH, HOME: home, OLLAMA_MODELS: models },
    /** The server and its model runners, while they run. */
    survivors() {
      const pid = readFileSync(join(home, "pid"), "utf8").trim();
      return execFileSync("ps", ["axww", "-o", "pid=,command="], { encoding: "utf8" })
        .split("\n")
        .filter((line) => (pid && line.trim().startsWith(`${pid} `)) || line.includes(models));
    },
  };
}
