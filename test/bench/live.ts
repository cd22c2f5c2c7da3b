import { request } from "node:http";
import { loadScenario } from "../../src/scenario/load.ts";
import { startOllama } from "../servers/ollama.ts";
import { SMOLLM } from "../servers/smollm.ts";
import { contenders } from "./contenders.ts";
import type { Played } from "./contenders.ts";
import { serve } from "./instant-server.ts";
import { printTable, race, seconds, verdict, VERSUS } from "./measure.ts";

/** Ravi on SmolLM2-360M. Every contender goes through one relay, which times the server. */
export async function benchLive(folder: string): Promise<void> {
  const [oneSlot, fourSlots] = [await startOllama(), await startOllama({ slots: 4 })];
  let target = oneSlot;
  let serverMs = 0;
  const url = await serve((incoming, response) => {
    const startedAt = performance.now();
    response.on("close", () => (serverMs += performance.now() - startedAt));
    const onward = request(target.url + incoming.url, { method: incoming.method }, (answer) => {
      answer.pipe(response.writeHead(answer.statusCode!, answer.headers));
    });
    incoming.pipe(onward);
  });
  const on =
    (server: typeof oneSlot, play: () => Promise<Played>) =>
    async (): Promise<Played & { serverSeconds: number }> => {
      [target, serverMs] = [server, 0];
      return { ...(await play()), serverSeconds: serverMs / 1000 };
    };

  try {
    const job = { folder, url, model: SMOLLM, numCtx: 4096, scenario: loadScenario("ravi") };
    const [cold, warm] = [contenders(job), contenders(job)];
    const fourAtOnce = on(fourSlots, () => warm.ours(["--concurrency", "4"], true));
    const replay = on(oneSlot, () => warm.ours(["--replay"], true));
    // These load the model on each server, and make the sizes known.
    await fourAtOnce();
    await replay();

    const { promptfoo, bare, first, slots, replayed } = await race({
      promptfoo: on(oneSlot, cold.promptfoo),
      bare: on(oneSlot, cold.bare),
      first: on(oneSlot, cold.ours),
      slots: fourAtOnce,
      replayed: replay,
    });
    const row = (work: string, ours: Played, ratio: number): string[] => [
      work,
      ...[promptfoo, bare, ours].map(seconds),
      ...verdict(promptfoo.seconds, ours.seconds, ratio),
    ];
    const ownShare = (100 * (first.seconds - first.serverSeconds)) / first.serverSeconds;
    printTable(VERSUS, [
      row("First run, size probes included", first, 1.15),
      row("Sizes known, four server slots", slots, 1.5),
      row("Sizes known, --replay", replayed, 4),
      [
        "Our own time, of the server's",
        "",
        "",
        `${ownShare.toFixed(1)}%`,
        "",
        `3%, ${ownShare < 3 ? "met" : "MISSED"}`,
      ],
    ]);
    console.log("\nPrompt tokens by mode:", {
      promptfoo: promptfoo.totals,
      bare: bare.totals,
      first: first.totals,
      slots: slots.totals,
    });
  } finally {
    await Promise.all([oneSlot.stop(), fourSlots.stop()]);
  }
}
