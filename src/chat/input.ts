import { createInterface } from "node:readline";

export const PROMPT = "You: ";

export interface Input {
  line: string;
  /** False if it was piped in, or typed while a reply was being written. */
  isOnScreen: boolean;
}

/** Each line of input, trimmed, until Ctrl-D or the end of a pipe. */
export async function* readLines(signal: AbortSignal): AsyncGenerator<Input> {
  const { stdin, stdout, stderr } = process;
  const output = stdin.isTTY ? stderr : undefined;
  const reader = createInterface({ input: stdin, output, prompt: PROMPT, signal });
  // While readline has the terminal, Ctrl-C is only a key.
  reader.on("SIGINT", () => process.emit("SIGINT"));
  let waiting = 0;
  let isOpen = true;
  reader.on("line", () => waiting++).on("close", () => (isOpen = false));

  const lines = reader[Symbol.asyncIterator]();
  try {
    while (!signal.aborted) {
      const asks = !!output && isOpen && waiting === 0;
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
