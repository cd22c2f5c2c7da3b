import { ModelError } from "../errors.ts";
import type { Connection, ConnectOptions, Ui } from "./model.ts";

/** Decides which model answers. Each provider's code is loaded only when it is chosen. */
export async function connect(options: ConnectOptions, ui: Ui): Promise<Connection> {
  switch (options.provider) {
    case undefined:
    case "ollama": {
      const { connectOllama } = await import("./ollama-connect.ts");
      const found = await connectOllama(options, ui);
      return typeof found === "string" ? connectScripted(options, found) : withReplyLimit(found);
    }
    case "scripted":
      return connectScripted(options);
    default: {
      const { connectService } = await import("./service-connect.ts");
      return withReplyLimit(await connectService(options.provider, options, ui));
    }
  }
}

/** A server that ignores the reply limit is never silent, so no timeout would stop it. */
function withReplyLimit(connection: Connection): Connection {
  return {
    ...connection,
    chat(request) {
      // A piece is about a token. The margin is for retries, and for servers that split finer.
      let piecesLeft = 10 * request.maxTokens + 500;
      const onText = (piece: string): void => {
        if (--piecesLeft < 0)
          throw new ModelError(
            "broken",
            "the server wrote on far past the reply limit. Check that it honours one",
          );
        request.onText?.(piece);
      };
      return connection.chat({ ...request, onText });
    },
  };
}

async function connectScripted(
  { numCtx }: ConnectOptions,
  fallbackHint?: string,
): Promise<Connection> {
  const { scriptedModel } = await import("./scripted.ts");
  return { ...scriptedModel(numCtx), fallbackHint };
}
