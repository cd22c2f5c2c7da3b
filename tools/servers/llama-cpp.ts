import { condaProgram } from "./conda.ts";
import { freePort, LOOPBACK, waitUntilReady } from "./listen.ts";
import { modelFile } from "./model-file.ts";
import { launch, type Program } from "./programs.ts";

export interface LlamaCppOptions {
  /** A model that Ollama has imported. Its GGUF file's Jinja template lays out the prompt. */
  model: string;
  apiKey?: string;
}

export interface LlamaCppServer extends Program {
  /** Without the `/v1`. */
  url: string;
}

export async function startLlamaCpp({ model, apiKey }: LlamaCppOptions): Promise<LlamaCppServer> {
  const file = modelFile(model);
  if (!file) throw new Error(`${model} has not been imported. Run "npm run servers" once.`);
  const binary = await condaProgram("llama-server", "llama.cpp");
  const port = String(await freePort());
  const args = [
    ...["--model", file, "--alias", model, "--jinja"],
    ...["--host", LOOPBACK, "--port", port],
    ...["--ctx-size", "4096", "--parallel", "1"],
    ...(apiKey ? ["--api-key", apiKey] : []),
  ];

  const url = `http://${LOOPBACK}:${port}`;
  const server = launch(binary, args, process.env);
  await waitUntilReady(server, `${url}/health`);
  return { ...server, url };
}
