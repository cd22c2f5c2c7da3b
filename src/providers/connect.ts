import type { Connection, ConnectOptions } from "./connection.ts";
import { countingModel } from "./counting-model.ts";

/** Decides which model answers. Each provider's code is loaded only when it is chosen. */
export async function connect(options: ConnectOptions): Promise<Connection> {
  const { provider = "ollama" } = options;
  if (provider === "scripted") return connectScripted(options);
  if (provider !== "ollama") {
    const { connectService } = await import("./service-connect.ts");
    return connectService(provider, options);
  }
  const { connectOllama } = await import("./ollama-connect.ts");
  const found = await connectOllama(options);
  if (typeof found !== "string") return found;
  return { ...(await connectScripted(options)), fallbackHint: found };
}

async function connectScripted(options: ConnectOptions): Promise<Connection> {
  const { numCtx, countsAnyLength, loadCounter } = options;
  const counter = (await loadCounter?.()) ?? (await import("./scripted.ts")).llama3Prompts;
  return countingModel(counter, countsAnyLength ? Infinity : numCtx);
}
