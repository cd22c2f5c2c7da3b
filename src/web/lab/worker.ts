// The program in the worker that runs a student's mode. running-mode.ts is the page's end.
import { messageOf } from "../../core/errors.ts";
import { callMode } from "../../modes/apart.ts";
import type { Ask, Selected } from "../../modes/apart.ts";
import type { Conversation, Helpers, Mode } from "../../modes/mode.ts";

export type ToWorker =
  | { kind: "load"; source: string }
  | { kind: "select"; conversation: Conversation }
  | { kind: "answer"; question: number; answer: unknown };

export type FromWorker =
  | { kind: "printed"; text: string }
  | { kind: "question"; question: number; helper: keyof Helpers; argument: unknown }
  | { kind: "returned"; value: boolean | Selected }
  | { kind: "thrown"; message: string; line: number | undefined };

/** A loop that prints for ever would otherwise leave the page too busy to stop it. */
const MOST_LINES = 200;
const LONGEST_LINE = 2000;

const post = (message: FromWorker): void => postMessage(message);
const unanswered: ((answer: never) => void)[] = [];
let mode: Mode;
let url = "";
let linesPrinted = 0;

const ask: Ask = (helper, argument) =>
  new Promise((resolve) => {
    post({ kind: "question", question: unanswered.push(resolve) - 1, helper, argument });
  });

Object.assign(console, { log: print, info: print, debug: print, warn: print, error: print });

addEventListener("message", async ({ data }: MessageEvent<ToWorker>) => {
  if (data.kind === "answer") return unanswered[data.question]!(data.answer as never);
  try {
    const value = data.kind === "load" ? load(data.source) : callMode(mode, data.conversation, ask);
    post({ kind: "returned", value: await value });
  } catch (error) {
    post({ kind: "thrown", message: messageOf(error), line: lineOf(error) });
  }
});

async function load(source: string): Promise<boolean> {
  url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  mode = (await import(url)).default;
  return typeof mode === "function";
}

/** A syntax error has no stack, but a browser says where it is when it is reported. */
function lineOf(error: unknown): number | undefined {
  const [, after] = String(Object(error).stack).split(`${url}:`);
  let line = after ? parseInt(after) : undefined;
  const listener = (event: ErrorEvent): void => {
    event.preventDefault();
    if (event.filename === url) line ??= event.lineno;
  };
  addEventListener("error", listener, { once: true });
  reportError(error);
  return line;
}

function print(...values: unknown[]): void {
  if (++linesPrinted > MOST_LINES + 1) return;
  const text = linesPrinted > MOST_LINES ? "… and more" : values.map(shown).join(" ");
  post({ kind: "printed", text: text.slice(0, LONGEST_LINE) });
}

function shown(value: unknown): string {
  if (value instanceof Promise) return "a Promise (is an await missing?)";
  if (typeof value !== "object" || value instanceof Error) return String(value);
  try {
    return JSON.stringify(value);
  } catch {
    return String(value);
  }
}
