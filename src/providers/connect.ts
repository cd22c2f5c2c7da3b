import type { Connection, ConnectOptions } from "./connection.ts";

/** Decides which model answers. Each provider's code is loaded only when it is chosen. */
export async function connect(options: ConnectOptions): Promise<Connection> {
  switch (options.provider) {
    case undefined:
    case "ollama": {
      const { connectOllama } = await import("./ollama-connect.ts");
      const found = await connectOllama(options);
      if (typeof found !== "string") return found;
      return { ...(await connectScripted(options)), fallbackHint: found };
    }
    case "scripted":
      return connectScripted(options);
    default: {
      const { connectService } = await import("./service-connect.ts");
      return connectService(options.provider, options);
    }
  }
}

async function connectScripted({ numCtx }: ConnectOptions): Promise<Connection> {
  const { scriptedModel } = await import("./scripted.ts");
  return scriptedModel(numCtx);
}
