// A student's mode runs in a worker. There it cannot touch the page, and a loop that never ends can be stopped.
import { messageOf, ModeError, UsageError } from "../../core/errors.ts";
import { withOriginals } from "../../modes/apart.ts";
import type { Selected } from "../../modes/apart.ts";
import type { Helpers, NamedMode } from "../../modes/mode.ts";
import { ownMode } from "../../modes/own.ts";
import type { FromWorker, ToWorker } from "./worker.ts";

/** The time that one turn may take. A mode that works needs a few milliseconds. */
const LIMIT_SECONDS = 4;

export class RunningMode {
  /** What it has given to console.log. */
  readonly printed: string[] = [];
  /** The line of the student's code at which it failed, if that is known. */
  failedAt: number | undefined;
  readonly #url: string;
  readonly #worker: Worker;
  #call?: { helpers?: Helpers; resolve(value: never): void; reject(error: unknown): void };

  /** `program` is the text of worker.ts, bundled. */
  constructor(program: string) {
    this.#url = URL.createObjectURL(new Blob([program], { type: "text/javascript" }));
    this.#worker = new Worker(this.#url);
    this.#worker.onmessage = ({ data }) => void this.#receive(data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#call?.reject(new Error(event.message ?? "this browser would not start a worker"));
    };
  }

  async load(name: string, source: string): Promise<NamedMode> {
    const place = (): string => (this.failedAt ? ` at line ${this.failedAt}` : "");
    const isFunction = await this.#send({ kind: "load", source }).catch((error) => {
      throw new UsageError(`Cannot load ${name}${place()}: ${messageOf(error)}`);
    });
    if (!isFunction) {
      throw new UsageError(`${name} must keep the words "export default" before its function.`);
    }
    return ownMode(
      name,
      async (conversation, helpers) =>
        withOriginals(
          await this.#send<Selected>({ kind: "select", conversation }, helpers),
          conversation,
        ),
      place,
    );
  }

  stop(): void {
    this.#worker.terminate();
    URL.revokeObjectURL(this.#url);
  }

  #send<Value>(message: ToWorker, helpers?: Helpers): Promise<Value> {
    const tooLong = `the mode was stopped after ${LIMIT_SECONDS} seconds, as if a loop never ends`;
    const timer = setTimeout(
      () => this.#call?.reject(new ModeError(tooLong)),
      LIMIT_SECONDS * 1000,
    );
    return new Promise<Value>((resolve, reject) => {
      this.#call = { helpers, resolve, reject };
      this.#worker.postMessage(message);
    }).finally(() => clearTimeout(timer));
  }

  async #receive(received: FromWorker): Promise<void> {
    const call = this.#call;
    if (received.kind === "printed") return void this.printed.push(received.text);
    if (received.kind === "returned") return call?.resolve(received.value as never);
    if (received.kind === "thrown") {
      this.failedAt = received.line;
      return call?.reject(new Error(received.message));
    }
    try {
      const answer = await call?.helpers?.[received.helper](received.argument as never);
      this.#worker.postMessage({ kind: "answer", question: received.question, answer });
    } catch (error) {
      call?.reject(error);
    }
  }
}
