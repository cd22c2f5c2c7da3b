import { condaProgram } from "./conda.ts";
import { discard, modelsDir as sharedModelsDir, scratchDir } from "./folders.ts";
import { freePort, LOOPBACK, waitUntilReady } from "./listen.ts";
import { findProgram, launch, type Program } from "./programs.ts";

const DEFAULT_VERSION = "0.24.0";

export interface OllamaOptions {
  /** How many requests a model serves at once. */
  slots?: number;
  /** A conda-forge version. Without one, an Ollama on PATH is preferred. */
  version?: string;
  port?: number;
  /** By default all servers share one folder, and so have the same models. */
  modelsDir?: string;
}

export interface OllamaServer extends Program {
  url: string;
  binary: string;
  modelsDir: string;
  /** Points `binary` at this server and its private folders. */
  env: NodeJS.ProcessEnv;
}

export async function ollamaBinary(version?: string): Promise<string> {
  const onPath = version ? undefined : findProgram("ollama");
  return onPath ?? condaProgram("ollama", "ollama", version ?? DEFAULT_VERSION);
}

/** Starts a private Ollama. Several can run at once. */
export async function startOllama(options: OllamaOptions = {}): Promise<OllamaServer> {
  const binary = await ollamaBinary(options.version);
  const host = `${LOOPBACK}:${await freePort(options.port)}`;
  const { modelsDir = sharedModelsDir } = options;
  const home = scratchDir("home");
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("OLLAMA_"));
  const env = {
    ...Object.fromEntries(inherited),
    HOME: home,
    USERPROFILE: home,
    OLLAMA_HOST: host,
    OLLAMA_MODELS: modelsDir,
    OLLAMA_NUM_PARALLEL: String(options.slots ?? 1),
    OLLAMA_NO_CLOUD: "1",
    // Pruning at start-up would delete the files of a model that is just being added.
    OLLAMA_NOPRUNE: "1",
  };

  const url = `http://${host}`;
  const server = launch(binary, ["serve"], env);
  void server.ended.then(() => discard(home));
  await waitUntilReady(server, `${url}/api/version`);
  return { ...server, url, binary, modelsDir, env };
}
