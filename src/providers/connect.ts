import type { Ui } from "../core/ui.ts";
import type { Connection, ConnectOptions } from "./connection.ts";

/** Decides which model answers. Each provider's code is loaded only when it is chosen. */
export async function connect(options: ConnectOptions, ui: Ui): Promise<Connection> {
  switch (options.provider) {
    case undefined:
    case "ollama": {
      const { connectOllama } = await import("./ollama-connect.ts");
      const found = await connectOllama(options, ui);
      return typeof found === "string" ? connectScripted(options, found) : found;
    }
    case "scripted":
      return connectScripted(options);
    default: {
      const { connectService } = await import("./service-connect.ts");
      return connectService(options.provider, options, ui);
    }
  }
}

async function connectScripted(
  { numCtx }: ConnectOptions,
  fallbackHint?: string,
): Promise<Connection> {
  const { scriptedModel } = await import("./scripted.ts");
  return { ...scriptedModel(numCtx), fallbackHint };
}
