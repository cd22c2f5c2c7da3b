// Sees a program through to its end: types a scenario's lines into it, and says what went wrong.
import { asTyped } from "../../core/scenario.ts";
import type { Scenario, Turn } from "../../core/scenario.ts";
import { count, redacted } from "../../core/words.ts";
import type { Backend } from "./backend.ts";
import { envFor, startProgram } from "./program.ts";
import type { Program } from "./program.ts";
import type { Recording } from "./recording.ts";

interface Order {
  command: string;
  cwd?: string;
  url: string;
  backend: Backend;
  recording: Recording;
  scenario?: Scenario;
  /** A line at which the program should end by itself. It is typed after the scenario's. */
  farewell?: string;
  /** How many seconds the program may go without a request. */
  timeout?: number;
  onOutput?(text: string): void;
  /** Aborted when the person has seen enough. */
  signal: AbortSignal;
}

interface Drive extends Order {
  program: Program;
  quietSeconds: number;
}

/** What went wrong with a program, and the last of what it printed, both ready to show. */
interface Trouble {
  problem: string;
  printed: string;
}

const QUIET_SECONDS = 30;
const LINES_QUOTED = 10;

/** How long a program has to store or print its last reply, and then to end once its input has. */
const LAST_REPLY_SECONDS = 0.2;
const ENDING_SECONDS = 5;

/** How long to wait for the request that asks a line, after one that does not, such as a summary. */
const SIDE_CALL_SECONDS = 1;

/** A program that is refused this often in a row will never take the hint. */
const MOST_REFUSALS = 20;

/** A program may make a few requests for each line. One that makes more is stuck in a loop. */
const MOST_REQUESTS_A_LINE = 10;

export async function runProgram(order: Order): Promise<Trouble | undefined> {
  const { command, cwd, url, backend, recording, scenario, onOutput, signal } = order;
  const program = await startProgram(
    command,
    { env: envFor(url, backend, scenario), cwd },
    onOutput,
  );
  const wake = (): boolean => recording.emit("change");
  void program.ended.then(wake);
  signal.addEventListener("abort", wake);

  const drive = { ...order, program, quietSeconds: order.timeout ?? QUIET_SECONDS };
  const ending = await (scenario ? playScenario(drive, scenario.turns) : letRun(drive));
  const problem =
    recording.refusals < MOST_REFUSALS
      ? ending
      : "kept asking though it was refused, so it was stopped.";
  await program.stop();
  if (!problem || signal.aborted) return undefined;
  const output = redacted(program.lastOutput(), recording.keys);
  const lines = output.trim().split("\n").slice(-LINES_QUOTED);
  const printed = lines.join("")
    ? `Its last output was:\n${lines.map((line) => `  | ${line}`).join("\n")}`
    : "It printed nothing.";
  return { problem: `The program ${problem}`, printed };
}

async function typeLines(drive: Drive, turns: Turn[]): Promise<void> {
  const { program, recording, quietSeconds } = drive;
  let requestsPerLine = Infinity;
  for (const [at, { user }] of turns.entries()) {
    const endedBefore = recording.ended;
    const requestsMade = (): number => recording.ended - endedBefore;
    const isAsked = (): boolean => recording.lastLine > at;
    program.input.write(`${asTyped(user)}\n`);
    if (!(await waitUntil(drive, () => isAsked() || requestsMade() > 0, quietSeconds))) return;
    // That request may have been a side call, or else the line in other words. While no line has
    // been recognised, the program is taken to reword each one in as many requests as the last.
    const isReworded = (): boolean => recording.lastLine === 0 && requestsMade() >= requestsPerLine;
    await waitUntil(drive, () => isAsked() || isReworded(), SIDE_CALL_SECONDS);
    requestsPerLine = requestsMade();
  }
}

/** Types the lines, closes the input, and says what the program did wrong, if anything. */
async function playScenario(drive: Drive, turns: Turn[]): Promise<string | undefined> {
  const { program, recording, quietSeconds } = drive;
  await typeLines(drive, turns);
  // A program that rewords every line, or has lines of its own, can only have its requests counted.
  const asked = recording.lastLine || recording.recorded;
  if (asked < turns.length) {
    const line = `line ${asked + 1} of ${turns.length}`;
    return program.ending === undefined
      ? `made no request for ${line} in ${count(quietSeconds, "second")}, so it was stopped.`
      : `${howItEnded(program)} before it asked ${line}.`;
  }
  const isLooping = (): boolean => recording.ended > MOST_REQUESTS_A_LINE * turns.length;
  await waitUntil(drive, isLooping, LAST_REPLY_SECONDS);
  if (program.ending) return `${howItEnded(program)} after its last reply.`;
  if (drive.farewell) return sayFarewell(drive, drive.farewell);

  // Most loops end with an error when their input closes, and that is no fault. Only a Python
  // traceback lets us tell any other error from that one.
  recording.isInputOver = true;
  program.input.end();
  await waitUntil(drive, isLooping, Math.min(quietSeconds, ENDING_SECONDS));
  if (program.ending === undefined) {
    return "did not end when its input did, so it was stopped. Leave the loop at the end of input.";
  }
  const isOtherError = /^Traceback/m.test(program.lastOutput()) && !ranOutOfInput(program);
  return program.ending && isOtherError
    ? `${howItEnded(program)} after its last reply.`
    : undefined;
}

function ranOutOfInput(program: Program): boolean {
  return program.lastOutput().includes("EOFError");
}

async function sayFarewell(drive: Drive, farewell: string): Promise<string | undefined> {
  const { program, recording, quietSeconds } = drive;
  const asked = recording.ended;
  program.input.write(`${farewell}\n`);
  await waitUntil(drive, () => recording.ended > asked, Math.min(quietSeconds, ENDING_SECONDS));
  if (program.ending === 0) return undefined;
  return `${program.ending ? howItEnded(program) : "did not end"} at "${farewell}".`;
}

/** With no scenario, the program reads our own input. A person at a terminal has no time limit. */
async function letRun(drive: Drive): Promise<string | undefined> {
  const { program, recording, quietSeconds } = drive;
  process.stdin.pipe(program.input);
  await waitUntil(drive, () => false, process.stdin.isTTY ? Infinity : quietSeconds);
  process.stdin.unpipe().destroy();
  if (program.ending === undefined) {
    return `neither asked nor ended for ${count(quietSeconds, "second")}, so it was stopped.`;
  }
  if (recording.ended === 0) return `${howItEnded(program)} before it asked anything.`;
  return program.ending === 0 || ranOutOfInput(program) ? undefined : `${howItEnded(program)}.`;
}

/**
 * Says whether `holds` came true before the program ended, or was quiet for `quietSeconds`. The
 * time in which a request is under way does not count as quiet.
 */
function waitUntil(
  { program, recording, signal }: Drive,
  holds: () => boolean,
  quietSeconds: number,
): Promise<boolean> {
  return new Promise((resolve) => {
    let timer: NodeJS.Timeout | undefined;
    const end = (): void => {
      clearTimeout(timer);
      recording.off("change", look);
      resolve(holds());
    };
    const look = (): void => {
      clearTimeout(timer);
      const hasEnded = program.ending !== undefined && recording.underWay === 0;
      const isHopeless = recording.refusals >= MOST_REFUSALS;
      if (holds() || hasEnded || isHopeless || signal.aborted) return end();
      if (recording.underWay === 0 && quietSeconds < Infinity)
        timer = setTimeout(end, quietSeconds * 1000);
    };
    recording.on("change", look);
    look();
  });
}

function howItEnded({ ending }: Program): string {
  return ending === 0
    ? "ended"
    : `crashed (${typeof ending === "number" ? "exit code " : ""}${ending})`;
}
