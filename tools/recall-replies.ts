// Gathers real replies to recall checks, ready to be labelled as test/fixtures/recall/README.md says.
import { createHash } from "node:crypto";
import { appendFileSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { runScenario } from "../src/index.ts";
import { packageRoot } from "../src/node/bundled.ts";
import { scratchDir } from "./servers/folders.ts";
import { startOllama } from "./servers/ollama.ts";
import { addSmolLm, type SmolLm } from "./servers/smollm.ts";

type Batch = [model: SmolLm, scenarios: string[], modes: string[], replies: "replay" | "live"];

const OWN = ["trip", "clinic", "match", "shop"];
const BUNDLED = ["ravi", "ada", "cs3940", "persona", "sessions", "trivia"];
const BATCHES: Batch[] = [
  ["smollm2:135m", OWN, ["all", "none+facts"], "replay"],
  ["smollm2:360m", OWN, ["all", "none+facts"], "replay"],
  ["smollm2:135m", OWN, ["none", "pairs1+facts"], "live"],
  ["smollm2:135m", BUNDLED, ["none", "all", "user-only"], "replay"],
  ["smollm2:360m", ["ravi"], ["all", "user-only", "last4+facts", "none+facts"], "replay"],
  ["smollm2:1.7b", ["trip", "clinic", "match"], ["none+facts"], "replay"],
];

const [folder, ...wanted] = process.argv.slice(2);
if (!folder) {
  console.error("Usage: node --import tsx tools/recall-replies.ts FOLDER [BATCH-NUMBER ...]");
  process.exit(2);
}

/** The row's own text chooses its half, so that nobody does, and a repeat lands on its first copy. */
function addRow(folder: string, origin: object, text: object): void {
  const key = JSON.stringify(text);
  const half = createHash("sha256").update(key).digest().readUInt8() % 2 ? "held-out" : "tuning";
  const file = join(folder, `${half}.jsonl`);
  if (readFileSync(file, { encoding: "utf8", flag: "a+" }).includes(key.slice(1, -1))) return;
  appendFileSync(file, `${JSON.stringify({ ...origin, ...text, label: null })}\n`);
}

mkdirSync(folder, { recursive: true });
const results = scratchDir("results");
const server = await startOllama();
try {
  for (const [index, [model, scenarios, modes, replies]] of BATCHES.entries()) {
    if (wanted.length > 0 && !wanted.includes(String(index + 1))) continue;
    await addSmolLm(model);
    for (const name of scenarios) {
      const own = join(packageRoot, "test", "fixtures", "recall", `${name}.yaml`);
      const { scenario, runs, status } = await runScenario(OWN.includes(name) ? own : name, {
        host: server.url,
        model,
        modes,
        replay: replies === "replay",
        maxReply: 48,
        results,
      });
      for (const { mode, turns } of runs) {
        for (const { turn, user: question, factsSent, cut, reply } of turns) {
          const items = scenario.turns[turn - 1]?.recall;
          const origin = { model, scenario: name, mode, turn, factsSent, cut };
          if (items && reply) addRow(folder, origin, { question, items, reply });
        }
      }
      console.log(`Batch ${index + 1}, ${name}: ${status}`);
    }
  }
} finally {
  await server.stop();
}
