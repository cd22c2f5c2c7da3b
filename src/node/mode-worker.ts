// The program on a user's mode's own thread. It loads the mode's file, calls the mode when
// mode-thread.ts asks, and passes the mode's calls of size() and summarize() back there.
import { Console } from "node:console";
import { Writable } from "node:stream";
import { parentPort, workerData } from "node:worker_threads";
import { callMode } from "../modes/apart.ts";
import type { Selected } from "../modes/apart.ts";
import type { Conversation, Helpers, Mode } from "../modes/mode.ts";

export interface WorkerData {
  url: string;
  /** Where tsx is, if the mode is written in TypeScript. */
  tsx: string | undefined;
}

/** `call` numbers the calls to the worker, and `question` numbers the mode's calls of a helper. */
export type ToWorker =
  | { kind: "load"; call: number }
  | { kind: "select"; call: number; conversation: Conversation }
  | { kind: "answer"; question: number; answer: unknown };

export type FromWorker =
  | { kind: "printed"; text: string }
  | { kind: "question"; call: number; question: number; helper: keyof Helpers; argument: unknown }
  | { kind: "returned"; call: number; value: unknown }
  | { kind: "thrown"; call: number; error: { message: string; stack: string } };

const port = parentPort!;
const post = (message: FromWorker): void => port.postMessage(message);
const unanswered = new Map<number, (answer: never) => void>();
let mode: Mode;
let openCalls = 0;
let lastQuestion = 0;

// Printing goes the same way as results, so that none of it is still on its way when the run ends.
globalThis.console = new Console(
  new Writable({
    write(chunk, _encoding, done) {
      post({ kind: "printed", text: String(chunk) });
      done();
    },
  }),
);

port.on("message", async (received: ToWorker) => {
  if (received.kind === "answer") {
    unanswered.get(received.question)!(received.answer as never);
    unanswered.delete(received.question);
    return endIfStuck();
  }
  const { call } = received;
  openCalls++;
  endIfStuck();
  try {
    const value = await (received.kind === "load" ? load() : select(call, received.conversation));
    post({ kind: "returned", call, value });
  } catch (error) {
    const { message = error, stack } = Object(error);
    post({ kind: "thrown", call, error: { message: String(message), stack: String(stack) } });
  }
  openCalls--;
  endIfStuck();
});

/**
 * A mode may await a promise that never settles. So while it owes a result and awaits no helper, the
 * port stops holding the thread open, and the thread ends if the mode has nothing left to do.
 */
function endIfStuck(): void {
  if (openCalls > 0 && unanswered.size === 0) port.unref();
  else port.ref();
}

async function load(): Promise<boolean> {
  const { url, tsx } = workerData as WorkerData;
  const file = tsx ? await (await import(tsx)).tsImport(url, url) : await import(url);
  // Outside a "type": "module" package, tsx nests the default export one level deeper.
  mode = file.default?.default ?? file.default;
  return typeof mode === "function";
}

function select(call: number, conversation: Conversation): Promise<Selected> {
  return callMode(mode, conversation, (helper, argument) => ask(call, helper, argument));
}

function ask<Answer>(call: number, helper: keyof Helpers, argument: unknown): Promise<Answer> {
  return new Promise((resolve) => {
    post({ kind: "question", call, question: ++lastQuestion, helper, argument });
    unanswered.set(lastQuestion, resolve);
    endIfStuck();
  });
}
