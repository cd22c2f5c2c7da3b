import { request } from "node:http";
import { expect, inject, test } from "vitest";
import { TWIN } from "../../tools/servers/twin.ts";
import { cli, column } from "../support/cli.ts";
import { listen } from "../support/fake-ollama.ts";

test("a run killed at turn 3 and resumed gives the same counts as one that was not", async () => {
  let chats = 0;
  const relay = await listen((incoming, response) => {
    if (incoming.url === "/api/chat" && ++chats === 3) return killed.child.kill("SIGKILL");
    const onward = request(
      inject("ollamaUrl") + incoming.url,
      { method: incoming.method },
      (answer) => answer.pipe(response),
    );
    incoming.pipe(onward);
  });
  const args = `ravi all last4 --model ${TWIN} --host ${relay.url} --format json`;
  const killed = cli(args);
  const { cwd } = await killed;
  expect((await cli("show --format json", { cwd })).json.runs[0].turns).toHaveLength(2);

  const counts = async (line: string) =>
    (await cli(line, { cwd })).json.runs.map((run) => [run.check, ...column(run, "promptTokens")]);
  const resumed = await counts(`${args} --resume`);
  expect(resumed).toEqual(await counts(args));
  expect(resumed.flat()).toHaveLength(12);
});
