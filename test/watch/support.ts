// Watches a program that is only a function here: its requests go to the listener with no socket.
import { onTestFinished } from "vitest";
import { everyMode } from "../../src/analysis/comparison.ts";
import type { Scenario } from "../../src/core/scenario.ts";
import { compareRuns } from "../../src/engine/compare.ts";
import { measureWatched } from "../../src/engine/measure-watched.ts";
import { readRun } from "../../src/node/runs/read.ts";
import { watchFile } from "../../src/node/watch/file.ts";
import { watchApp } from "../../src/node/watch/listener.ts";
import { Recording } from "../../src/node/watch/recording.ts";
import { scriptedBackend } from "../../src/node/watch/scripted-backend.ts";
import { writeTerminal } from "../../src/report/formats/terminal.ts";
import { runsReport } from "../../src/report/runs.ts";
import { cli, scratch } from "../support/cli.ts";
import type { Launch } from "../support/cli.ts";

export const system = (content = "Be brief.") => ({ role: "system", content });
export const user = (content: string) => ({ role: "user", content });

export function watching(scenario?: Scenario) {
  const ui = { notice() {}, progress() {} };
  const backend = scriptedBackend();
  const file = watchFile(scratch(), ui.notice);
  onTestFinished(() => file[Symbol.dispose]());
  const recording = new Recording({ scenario, backend, recorderFor: file.recorderFor });
  const app = watchApp(backend, recording);
  const call = (path: string, init: RequestInit = {}) =>
    app.request(path, { ...init, headers: { host: "127.0.0.1:1", ...init.headers } });
  const post = (path: string, body: unknown, headers = {}) =>
    call(path, { method: "POST", headers, body: JSON.stringify(body) });
  return {
    call,
    post,
    /** Gives the reply as a message. */
    async ask(messages: object[], fields = {}) {
      const response = await post("/v1/chat/completions", { model: "m", messages, ...fields });
      return (await response.json()).choices[0].message;
    },
    /** The report on the run as it was saved. */
    async report(predicted: string[] = []) {
      await recording.whenIdle();
      await measureWatched(recording.recorder, recording.counter(), predicted, ui);
      const run = readRun(recording.recorder.run.file);
      const report = runsReport(await compareRuns(everyMode(run, predicted)), { isBrief: true });
      const screen = writeTerminal(report, { columns: 80, colour: false });
      return { run, json: report.json, text: screen.replace(/\s+/g, " ") };
    },
  };
}

/** Starts the command on a port that the system picks. `finish` is Ctrl-C. */
export async function startWatch(args: string, launch?: Launch) {
  const ended = cli(`watch ${args} --port 0 --format json`, launch);
  const url = await new Promise<string>((resolve, reject) => {
    ended.child.stderr.on("data", (text) => {
      const [, found] = /Watching at (\S+)/.exec(text) ?? [];
      if (found) resolve(found);
    });
    void ended.then(({ stderr }) => reject(new Error(stderr)));
  });
  const finish = (signal: NodeJS.Signals = "SIGINT") => (ended.child.kill(signal), ended);
  return { url, finish, child: ended.child };
}
