// A user's mode runs on a thread of its own. On the main one, a loop that never ends would leave
// the program deaf even to Ctrl-C, and a console.log would land in the middle of the results.
import { Worker } from "node:worker_threads";
import { ModeError } from "../core/errors.ts";
import type { Conversation, Helpers } from "../modes/mode.ts";

const BUSY_LIMIT_SECONDS = 10;

/** Text, so that it also works inside lab.mjs. Each request and its answer share an id. */
const THREAD = String.raw`
const { parentPort: port, workerData: { url, tsx } } = require("node:worker_threads");
// Printing goes the same way as results, so that none of it is still on its way when the run ends.
const write = (chunk, _, done) => done(void port.postMessage({ printed: String(chunk) }));
globalThis.console = new console.Console(new (require("node:stream").Writable)({ write }));
const waiting = new Map();
let select, calls = 0, lastId = 0;
// With a call open and nothing to wait for, the thread ends, which is how a stuck mode is noticed.
const hold = () => (calls > 0 && waiting.size === 0 ? port.unref() : port.ref());

async function load() {
  const file = tsx ? await (await import(tsx)).tsImport(url, url) : await import(url);
  // Outside a "type": "module" package, tsx nests the default export one level deeper.
  select = file.default?.default ?? file.default;
  return typeof select === "function";
}

async function run(call, conversation) {
  const ask = (helper, argument) => new Promise((resolve) => {
    port.postMessage({ call, helper, argument, id: ++lastId });
    waiting.set(lastId, resolve);
    hold();
  });
  const sizes = new Map();
  const size = (item) => {
    const key = JSON.stringify(item);
    if (!sizes.has(key)) sizes.set(key, ask("size", item));
    return sizes.get(key);
  };
  const stored = new Map([...conversation.history, conversation.next].map((item, at) => [Object.freeze(item), at]));
  const sent = await select(conversation, { size, summarize: (items) => ask("summarize", items) });
  return Array.isArray(sent) ? sent.map((item) => ({ at: stored.get(item), item })) : [];
}

port.on("message", async ({ call, conversation, id, answer }) => {
  if (id) {
    waiting.get(id)(answer);
    waiting.delete(id);
    return hold();
  }
  calls++;
  hold();
  try {
    port.postMessage({ call, value: await (conversation ? run(call, conversation) : load()) });
  } catch (error) {
    port.postMessage({ call, thrown: { message: String(error?.message ?? error), stack: String(error?.stack) } });
  }
  calls--;
  hold();
});`;

/** `at` is the item's place among the stored messages, if it is one of them. */
export type Returned = { at?: number; item: unknown }[];

interface Call {
  helpers?: Record<keyof Helpers, (argument: never) => Promise<unknown>>;
  resolve(value: never): void;
  reject(error: unknown): void;
}

export class ModeThread {
  readonly #worker: Worker;
  readonly #calls = new Map<number, Call>();
  #lastCall = 0;
  #ended: Error | undefined;

  constructor(url: string) {
    const tsx = url.endsWith("ts") ? findTsx() : undefined;
    this.#worker = new Worker(THREAD, { eval: true, workerData: { url, tsx }, execArgv: [] });
    this.#worker.on("message", (received) => void this.#receive(received));
    this.#worker.on("error", (error) => this.#end(error));
    this.#worker.on("exit", () =>
      this.#end(new ModeError("the mode never returned. Check each await")),
    );
    this.#worker.unref();
  }

  /** Whether the file's default export is a function. */
  load(): Promise<boolean> {
    return this.#call();
  }

  select(conversation: Conversation, helpers: Call["helpers"]): Promise<Returned> {
    return this.#call(conversation, helpers);
  }

  async #call<Value>(conversation?: Conversation, helpers?: Call["helpers"]): Promise<Value> {
    if (this.#ended) throw this.#ended;
    const call = ++this.#lastCall;
    const { eventLoopUtilization } = this.#worker.performance;
    let before = eventLoopUtilization();
    const watchdog = setInterval(() => {
      if (eventLoopUtilization(before).utilization > 0.999) {
        this.#end(
          new ModeError(`the mode was busy for ${BUSY_LIMIT_SECONDS} s. Does a loop never end?`),
        );
      }
      before = eventLoopUtilization();
    }, BUSY_LIMIT_SECONDS * 1000);
    try {
      return await new Promise<Value>((resolve, reject) => {
        this.#calls.set(call, { helpers, resolve, reject });
        this.#worker.postMessage({ call, conversation });
      });
    } finally {
      clearInterval(watchdog);
      this.#calls.delete(call);
    }
  }

  async #receive({ call, id, helper, argument, value, thrown, printed }: Received): Promise<void> {
    if (printed) return void process.stderr.write(printed);
    const open = this.#calls.get(call);
    try {
      if (thrown) throw thrown;
      if (!helper) return open?.resolve(value);
      this.#worker.postMessage({ id, answer: await open?.helpers?.[helper](argument) });
    } catch (error) {
      // A helper's failure goes straight to the turn, so that no mode can mistake it for an answer.
      open?.reject(error);
    }
  }

  #end(error: Error): void {
    this.#ended ??= error;
    for (const { reject } of this.#calls.values()) reject(this.#ended);
    void this.#worker.terminate();
  }
}

/** lab.mjs is a single file, with no packages beside it. */
function findTsx(): string {
  try {
    return import.meta.resolve("tsx/esm/api");
  } catch {
    throw new ModeError(
      "lab.mjs cannot run TypeScript. Take out the types, and rename the file so that it ends in .mjs.",
    );
  }
}

interface Received {
  call: number;
  id?: number;
  helper?: keyof Helpers;
  argument: never;
  value: never;
  printed?: string;
  thrown?: { message: string; stack: string };
}
