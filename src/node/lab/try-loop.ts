// Runs a student's chat loop under watch, with scripted replies, and records what it sends.
import { ModelError } from "../../core/errors.ts";
import { requestsIn } from "../../core/run/rebuild.ts";
import { inMemory } from "../../core/run/run.ts";
import type { Turn } from "../../core/scenario.ts";
import { TRIALS } from "../../lab/course/loop-file.ts";
import type { Trial } from "../../lab/course/loop-file.ts";
import type { LoopRecord, TrialRecord } from "../../lab/marking/loop-goals.ts";
import { errorResponse } from "../../providers/served/responses.ts";
import { listen } from "../listen.ts";
import type { Backend } from "../watch/backend.ts";
import { runProgram } from "../watch/drive.ts";
import { watchApp } from "../watch/listener.ts";
import { Recording } from "../watch/recording.ts";
import { scriptedBackend } from "../watch/scripted-backend.ts";

/** A program that is stuck in a loop must not fill the submission. */
const MOST_REQUESTS = 20;

/** `command` is run in `cwd`, the lab's folder. */
export async function tryLoop(
  command: string,
  cwd: string,
  signal: AbortSignal,
): Promise<LoopRecord["trials"]> {
  async function play({ turns, failing, farewell }: Trial): Promise<TrialRecord> {
    const scenario = { name: "loop", title: "", system: "", facts: "", modes: [], turns };
    const backend = failingAt(failing);
    const recording = new Recording({ scenario, backend, recorderFor: inMemory });
    await using server = await listen(watchApp(backend, recording), 0);
    const order = { command, cwd, url: server.url, backend, recording, scenario, farewell, signal };
    const trouble = await runProgram(order);
    const problem = trouble && `${trouble.problem}\n${trouble.printed}`;
    signal.throwIfAborted();
    await recording.whenIdle();
    const heard = recording.recorder ? requestsIn(recording.recorder.run) : [];
    return { requests: heard.slice(0, MOST_REQUESTS).map(({ messages }) => messages), problem };
  }

  const chat = await play(TRIALS.chat);
  // A program that never asks would only keep the student waiting twice more.
  if (chat.requests.length === 0) return { quit: chat, chat, failure: chat };
  return { quit: await play(TRIALS.quit), chat, failure: await play(TRIALS.failure) };
}

function failingAt(failing: Turn | undefined): Backend {
  const scripted = scriptedBackend();
  const problem = "this request fails on purpose";
  return {
    ...scripted,
    async chat(arrival, request, turn) {
      if (!failing || turn !== failing) return scripted.chat(arrival, request, turn);
      return {
        response: errorResponse(request.dialect, 500, problem),
        reply: Promise.reject(new ModelError("broken", problem)),
      };
    },
  };
}
