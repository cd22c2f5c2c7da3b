// Reads the lines of a chat from the keyboard, or from a pipe.
import { createInterface } from "node:readline";
import { Writable } from "node:stream";

export const PROMPT = "You: ";

interface Input {
  line: string;
  /** False if it was piped in, or typed while a reply was being written. */
  isOnScreen: boolean;
}

/** Each line of input, trimmed, until Ctrl-D or the end of a pipe. */
export async function* readLines(signal: AbortSignal): AsyncGenerator<Input> {
  const { stdin, stdout, stderr } = process;
  let isAsking = false;
  let isOpen = true;
  let waiting = 0;
  const reader = createInterface({
    input: stdin,
    output: echoWhile(() => isAsking),
    terminal: !!stdin.isTTY && !!stderr.isTTY,
    prompt: PROMPT,
    signal,
  });
  // While readline has the terminal, Ctrl-C raises no signal, so we raise it ourselves.
  reader.on("SIGINT", () => process.emit("SIGINT"));
  reader.on("close", () => (isOpen = false));
  reader.on("line", () => {
    isAsking = false;
    waiting++;
  });

  const lines = reader[Symbol.asyncIterator]();
  try {
    while (!signal.aborted) {
      const asks = !!stdin.isTTY && isOpen && waiting === 0;
      isAsking = asks;
      if (asks) reader.prompt(true);
      const { done, value } = await lines.next();
      if (done && asks) stderr.write("\n");
      if (done) break;
      waiting--;
      yield { line: value.trim(), isOnScreen: asks && stdout.isTTY };
    }
    signal.throwIfAborted();
  } finally {
    reader.close();
  }
}

/** Keys pressed during a reply would land inside its text, so they are shown at the next prompt. */
function echoWhile(isAsking: () => boolean): Writable {
  const output = new Writable({
    write(chunk, _encoding, done) {
      if (isAsking()) process.stderr.write(chunk);
      done();
    },
  });
  // While typing is hidden, readline is given no width, or it would move up over the reply to
  // redraw a long line.
  return Object.defineProperty(output, "columns", {
    get: () => (isAsking() ? process.stderr.columns : undefined),
  });
}
