import fc from "fast-check";
import { expect, test } from "vitest";
import { join } from "node:path";
import { runScenario } from "../../src/index.ts";
import { scratch } from "../support/cli.ts";
import { fakeOllama } from "../support/fake-ollama.ts";
import { play } from "../support/play.ts";

const prompts = (server) => server.turns().map(({ messages }) => JSON.stringify(messages));

test("modes together make the prompts that each makes alone, and each prompt once", async () => {
  const modes = ["none", "all", "last4", "last4+facts"];
  const alone = new Set();
  for (const mode of modes) {
    const server = await fakeOllama();
    await play("ravi", { modes: [mode], host: server.url });
    for (const prompt of prompts(server)) alone.add(prompt);
  }
  const server = await fakeOllama();
  await play("ravi", { modes, concurrency: 4, host: server.url });
  expect(prompts(server).sort()).toEqual([...alone].sort());
  expect(alone.size).toBe(17);
});

test("--replay has the model write only on turns with a check", async () => {
  const server = await fakeOllama();
  const { runs } = await play("ravi", { modes: ["all"], replay: true, host: server.url });
  expect(runs[0].turns.map(({ reply }) => reply)).toEqual([null, null, null, null, "Reply to 10."]);
  expect(server.turns()).toHaveLength(1);
  expect(server.turns()[0].messages[2].content).toMatch(/^Hello Ravi/);
});

test("no mode ever shows one session another's messages", async () => {
  const modes = ["none", "all", "user-only", "last4", "pairs1", "blocks2", "tokens40"].flatMap(
    (window) => [window, `${window}+facts+first+summary+search`],
  );
  const sessionsIn = ({ messages }) => [...new Set(JSON.stringify(messages).match(/zz[abc]/g))];
  const server = await fakeOllama({
    chat: (body) => ({ content: `Noted ${sessionsIn(body).join(" ")}` }),
  });
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.constantFrom("zza", "zzb", "zzc"), { minLength: 4, maxLength: 12 }),
      async (sessions) => {
        const turns = sessions.map((session, index) => ({
          session,
          user: `topic ${session} ${index}`,
        }));
        const results = scratch({ "s.json": JSON.stringify({ facts: "F", turns }) });
        const { status } = await runScenario(join(results, "s.json"), {
          modes,
          host: server.url,
          results,
          concurrency: 3,
        });
        expect(status).toBe("complete");
        expect(server.turns().filter((body) => sessionsIn(body).length !== 1)).toEqual([]);
      },
    ),
    { seed: 3940, numRuns: 10 },
  );
});
