import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { collectWork } from "../../src/lab/marking/collect.ts";
import { labFiles } from "../../src/lab/course/folder.ts";
import { buildLab } from "../../src/lab/course/lab.ts";
import { solve } from "../../src/lab/key/solve.ts";
import { markWork } from "../../src/lab/marking/marking.ts";
import { DEFAULT_SPEC } from "../../src/lab/course/spec.ts";
import type { LabSpec } from "../../src/lab/course/spec.ts";
import { openFolder } from "../../src/node/lab/folder.ts";
import { bundledScenario } from "../../src/node/lab/scenarios.ts";
import { launch, scratch } from "../support/cli.ts";
import type { Launch } from "../support/cli.ts";
import { command } from "../support/command.ts";

export function labOf(spec: Partial<LabSpec> = {}) {
  return buildLab({ ...DEFAULT_SPEC, ...spec }, bundledScenario);
}

export async function solvedLab(spec: Partial<LabSpec> = {}) {
  return solve(await labOf(spec));
}

/** Marks a lab folder with some of its files replaced, without starting the program. */
export async function marked(spec: Partial<LabSpec>, solved: boolean, changes = {}) {
  const lab = await labOf(spec);
  const work = await collectWork(
    openFolder(scratch({ ...labFiles(solved ? solve(lab) : lab), ...changes })),
    lab,
    undefined,
    { runsMode: true },
  );
  const marks = await markWork(solve(lab), work.submission);
  const wrong = marks.questions.filter(({ status }) => status === "wrong");
  return { ...work, ...marks, wrong: Object.fromEntries(wrong.map(({ id, hint }) => [id, hint])) };
}

const submissions = new Map<string, string>();

/** The text of a submission with everything right. Many tests want the same one, so it is kept. */
export async function solvedSubmission(student: string, spec: Partial<LabSpec> = {}) {
  const key = JSON.stringify([student, spec]);
  if (!submissions.has(key)) {
    submissions.set(key, JSON.stringify((await marked({ student, ...spec }, true)).submission));
  }
  return submissions.get(key)!;
}

export function edit(file: string, from: string | RegExp, to: string) {
  const before = readFileSync(file, "utf8");
  expect(before).toMatch(from);
  writeFileSync(file, before.replace(from, to));
}

/** What Node is given for a line such as `node lab.mjs show --turn 2`, as a shell would split it. */
export function argumentsOf(line: string) {
  const [program, ...words] = line.match(/"[^"]*"|\S+/g)!;
  expect(program).toBe("node");
  return words.map((word) => word.replaceAll('"', ""));
}

/** Runs such a line with the folder's own lab.mjs. */
export async function typed(line: string, options: Launch) {
  return launch(process.execPath, argumentsOf(line), options);
}

/** Runs such a line in this process, with the source that lab.mjs is made from. */
export function typedHere(line: string, options: Launch) {
  const [program, ...args] = argumentsOf(line);
  expect(program).toBe("lab.mjs");
  return command(args, { ...options, program });
}

/**
 * Runs every command in a folder's handout, as printed. What an exact checkpoint has in backticks
 * must be in the output of the block of commands above it.
 */
export async function followHandout(cwd: string, run = typed) {
  const handout = readFileSync(join(cwd, "handout.md"), "utf8");
  const outputs = new Map<string, string>();
  let [shown, checkpoints] = ["", 0];
  const parts = /^```sh\n([^]*?)\n```|^> \*\*Checkpoint \(exact\)\.\*\*(.*)/gm;
  for (const [, commands, checkpoint] of handout.matchAll(parts)) {
    if (commands) shown = "";
    for (const line of commands?.split("\n") ?? []) {
      // These need Python, so test/real/loop.test.ts runs them.
      if (line.includes(" --run ")) continue;
      const { code, text, stderr } = await run(line, { cwd });
      expect(code, `${line}\n${stderr}`).toBe(0);
      outputs.set(line, text);
      shown += ` ${text} `;
    }
    if (!checkpoint) continue;
    checkpoints++;
    expect(checkpoint).toContain("`");
    for (const [, quoted] of checkpoint.matchAll(/`([^`]+)`/g)) {
      expect(shown, checkpoint).toContain(/^[\d,]+$/.test(quoted!) ? ` ${quoted} ` : quoted);
    }
  }
  return { outputs, checkpoints };
}
