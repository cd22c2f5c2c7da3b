// npm run bench [PART…]. Needs Linux, with unshare, ip, GNU time and micromamba.
import { execFileSync, spawnSync } from "node:child_process";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { condaProgram } from "../servers/conda.ts";
import { addSmolLm } from "../servers/smollm.ts";
import { benchCommands } from "./commands.ts";
import { benchInstall, installLangChain, installOurs, installPromptfoo } from "./install.ts";
import { benchInstant } from "./instant.ts";
import { benchLive } from "./live.ts";
import { benchLong } from "./long.ts";
import { benchPage } from "./page.ts";
import { benchSet } from "./set.ts";
import { benchSweep } from "./sweep.ts";
import { benchWatch } from "./watch.ts";

const PARTS = {
  instant: benchInstant,
  install: benchInstall,
  commands: benchCommands,
  long: benchLong,
  page: benchPage,
  set: benchSet,
  sweep: benchSweep,
  watch: benchWatch,
  live: benchLive,
};
const INSIDE = "--inside-namespace";

const asked = process.argv.slice(2).filter((arg) => arg !== INSIDE);
const parts = Object.entries(PARTS).filter(([name]) => asked.length === 0 || asked.includes(name));
if (parts.length < asked.length) throw new Error(`The parts are ${Object.keys(PARTS).join(", ")}.`);
const folder = join(tmpdir(), "history-lab-bench");

if (process.argv.includes(INSIDE)) {
  execFileSync("ip", ["link", "set", "lo", "up"]);
  console.log(`Node ${process.versions.node}`);
  for (const [name, bench] of parts) {
    console.log(`\n## ${name}\n`);
    await bench(folder);
  }
} else {
  // promptfoo needs a newer Node than we do, so every contender runs on this one.
  const node = await condaProgram("node", "nodejs", "24", "*");
  process.env.PATH = `${dirname(node)}${delimiter}${process.env.PATH}`;
  process.env.HISTORY_LAB_CACHE = join(folder, "cache");
  // Downloads come first. The timing runs with loopback alone, so nothing can call home.
  installOurs(folder);
  if (parts.some(([name]) => ["instant", "install", "live"].includes(name)))
    installPromptfoo(folder);
  if (parts.some(([name]) => name === "set")) installLangChain(folder);
  if (parts.some(([name]) => name === "live")) await addSmolLm();
  const again = [node, ...process.execArgv, ...process.argv.slice(1), INSIDE];
  const { status } = spawnSync("unshare", ["--map-root-user", "--net", ...again], {
    stdio: "inherit",
  });
  process.exitCode = status ?? 1;
}
