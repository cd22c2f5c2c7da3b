import yargs from "yargs";
import { hideBin } from "yargs/helpers";
import { startOllama, type OllamaOptions } from "./ollama.ts";
import { stopPrograms } from "./programs.ts";
import { addSmolLm, SMOLLM } from "./smollm.ts";
import { addTwin, TWIN } from "./twin.ts";

const USAGE = "npm run servers -- [--port N] [--slots N]";

class UsageError extends Error {}

type Flag = { describe: string; string: true; coerce(text: string): number };

function readOptions(): OllamaOptions {
  // Without the "--", npm keeps a flag for itself and says so only in the environment.
  if (process.env.npm_config_port || process.env.npm_config_slots) {
    throw new UsageError(`Put "--" before the flags: ${USAGE}`);
  }
  const flag = (name: string, max: number, describe: string): Flag => ({
    describe,
    string: true,
    coerce(text: string): number {
      if (/^[1-9]\d*$/.test(text) && Number(text) <= max) return Number(text);
      throw new Error(`--${name} takes one whole number from 1 to ${max}`);
    },
  });
  const { port, slots } = yargs(hideBin(process.argv))
    .usage(`${USAGE}\n\nServes ${SMOLLM} and ${TWIN} on a private Ollama.`)
    .option("port", flag("port", 65_535, "The port to listen on (default: a free one)"))
    .option("slots", flag("slots", 64, "Requests served at once (default: 1)"))
    .version(false)
    .strict()
    .fail((message) => {
      throw new UsageError(`${message}. Usage: ${USAGE}`);
    })
    .parseSync();
  return { port, slots };
}

async function serve(): Promise<void> {
  const server = await startOllama(readOptions());
  await addTwin();
  await addSmolLm();
  const { host } = new URL(server.url);
  const command = `npm run experiment ravi -- --mode all --host ${host}`;
  console.log(`Ollama is serving at ${host} until you press Ctrl-C. In another terminal:

A small real model:
  ${command} --model ${SMOLLM}

A twin that counts tokens as llama3.2:1b does, but only writes filler:
  ${command} --model ${TWIN} --replay --max-reply 8`);
  throw new Error((await server.ended).report);
}

let interrupted = false;
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
  process.on(signal, () => {
    interrupted = true;
    // A download under way would otherwise keep the process alive.
    void stopPrograms().then(() => process.exit(130));
  });
}

await serve().catch(async (error: Error) => {
  await stopPrograms();
  if (interrupted) return;
  console.error(error.message);
  process.exitCode = error instanceof UsageError ? 2 : 1;
});
