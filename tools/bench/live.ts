import { request } from "node:http";
import { loadScenario } from "../../src/node/load-scenario.ts";
import { startOllama } from "../servers/ollama.ts";
import { SMOLLM } from "../servers/smollm.ts";
import { contenders } from "./contenders.ts";
import type { Played } from "./contenders.ts";
import { serve } from "./instant-server.ts";
import { printTable, race, ratio, seconds, VERSUS } from "./measure.ts";

/** Ravi on SmolLM2-360M. Every contender goes through one relay, which times the server. */
export async function benchLive(folder: string): Promise<void> {
  const [oneSlot, fourSlots] = [await startOllama(), await startOllama({ slots: 4 })];
  let target = oneSlot;
  let serverMs = 0;
  let open = 0;
  const url = await serve((incoming, response) => {
    // Requests overlap, so this counts the time during which at least one is open.
    if (open++ === 0) serverMs -= performance.now();
    response.on("close", () => --open === 0 && (serverMs += performance.now()));
    const onward = request(target.url + incoming.url, { method: incoming.method }, (answer) => {
      answer.pipe(response.writeHead(answer.statusCode!, answer.headers));
    });
    incoming.pipe(onward);
  });
  const on =
    (server: typeof oneSlot, play: () => Promise<Played>) =>
    async (): Promise<Played & { serverSeconds: number }> => {
      [target, serverMs] = [server, 0];
      const played = await play();
      return { ...played, serverSeconds: serverMs / 1000 };
    };

  try {
    const job = { folder, url, model: SMOLLM, numCtx: 4096, scenario: loadScenario("ravi") };
    const [cold, warm] = [contenders(job), contenders(job)];
    const fourAtOnce = on(fourSlots, () => warm.ours(["--concurrency", "4"], true));
    const replay = on(oneSlot, () => warm.ours(["--replay"], true));
    // These load the model on each server, and make the sizes known.
    await fourAtOnce();
    await replay();

    const { promptfoo, bare, bareSlots, first, known, slots, replayed } = await race({
      promptfoo: on(oneSlot, cold.promptfoo),
      bare: on(oneSlot, cold.bare),
      bareSlots: on(fourSlots, () => cold.bare("at-once")),
      first: on(oneSlot, cold.ours),
      known: on(oneSlot, () => cold.ours([], true)),
      slots: fourAtOnce,
      replayed: replay,
    });
    const row = (work: string, loop: Played | undefined, ours: typeof first): string[] => [
      work,
      seconds(promptfoo),
      loop ? seconds(loop) : "",
      seconds(ours),
      ratio(promptfoo.seconds, ours.seconds),
      `${((100 * (ours.seconds - ours.serverSeconds)) / ours.serverSeconds).toFixed(1)}%`,
    ];
    printTable(
      [...VERSUS, "Own time"],
      [
        row("First run, size probes included", bare, first),
        row("Sizes known", bare, known),
        row("Sizes known, four server slots", bareSlots, slots),
        row("Sizes known, --replay", undefined, replayed),
      ],
    );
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
