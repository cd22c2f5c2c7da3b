import { ModelError } from "../errors.ts";
import type { Connection, ConnectOptions, Ui } from "./model.ts";
import { finalAnswer } from "./reasoning.ts";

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
    async chat(request) {
      // A piece is about a token. The margin is for retries, and for servers that split finer.
      let piecesLeft = 10 * (request.maxTokens ?? 1) + 500;
      const onText = (piece: string): void => {
        if (--piecesLeft < 0)
          throw new ModelError(
            "broken",
            "the server wrote on far past the reply limit. Check that it honours one",
          );
        request.onText?.(piece);
      };
      const startedAt = performance.now();
      const reply = await connection.chat({ ...request, onText });
      const durationMs = Math.round(performance.now() - startedAt);
      return request.maxTokens === null
        ? { ...reply, durationMs, text: null, replyTokens: null, cutBy: undefined }
        : { ...reply, durationMs, text: finalAnswer(reply.text ?? "") };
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
