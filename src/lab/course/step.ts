// What a step is made of. The handout, the answers file, the marks and the rehearsal are all read
// from these parts, so they cannot disagree.
import type { Result } from "../../analysis/result.ts";
import type { Scenario } from "../../core/scenario.ts";
import { markdownBlock } from "../../report/formats/markdown.ts";
import type { Cell } from "../../report/report.ts";
import type { Dice } from "./dice.ts";
import type { Question } from "./question.ts";
import type { LabSpec } from "./spec.ts";

/** Gives a scenario that comes with history-lab, such as "ravi". */
export type Bundled = (name: string) => Scenario;

/** What a step is built from. `scenario` and `steady` are the student's own variants. */
export interface Materials {
  spec: LabSpec;
  bundled: Bundled;
  dice: Dice;
  scenario: Scenario;
  steady: Scenario;
  /** The steps of this lab that have been built so far. */
  earlier: (Step & { number: number })[];
}

export interface Step {
  title: string;
  minutes: number;
  parts: Part[];
  /** What follows this step up, in "More practice". */
  practice?: Part[];
  /** The scenario files that its commands name. */
  scenarios?: Record<string, Scenario>;
  /** The student writes a mode here, and it is tried on the step's scenario.yaml. */
  mode?: ModeTask;
}

export interface ModeTask {
  budgetTokens: number;
  /** Which remedy is known to meet the budget. */
  remedy: "facts" | "first";
  /** The text of the student's file, as it is handed out and in a solved lab. */
  starter: string;
  solution?: string;
}

/** A string is the reason why this step does not apply to the scenario. */
export type StepBuilder = (materials: Materials) => Promise<Step | string>;

/**
 * Something to see happen. The terminal's handout prints a command. The page shows its explorer,
 * once the questions before it in the step have been answered.
 */
export interface Experiment {
  kind: "experiment";
  /** One word. Neighbours that share it are printed by one command. */
  name: string;
  /** As it is to be played: already cut to `turns`, with its `modes` set. */
  scenario: Scenario;
  /** The reference run to show, such as "cs3940". Without one, the scenario is played with no model. */
  recorded?: string;
  /** The turn to open at, from 1. */
  turn?: number;
  /** Until this is true, the formula and the words "square" and "quadratic" must stay out of sight. */
  showsFormula?: boolean;
}

/** An optional run on the student's own model, from the terminal. No mark depends on it. */
export interface LiveRun {
  kind: "live";
  scenario: string;
  modes: string[];
  turns?: number;
  systems?: string[];
  /** `holds` gets a result for each system message and mode, in that order. */
  checkpoints: { claim: string; holds(results: Result[]): boolean }[];
}

/** Markdown for only one of the two ways to take the lab. */
export interface Passage {
  kind: "passage";
  only: "page" | "terminal";
  markdown: string;
}

/**
 * Tells a student in the terminal what to look for. Whatever `text` has in backticks must appear in
 * the output of the commands just before it.
 */
export interface Checkpoint {
  kind: "checkpoint";
  text: string;
}

/** A string is Markdown. */
export type Part = string | Question | Experiment | LiveRun | Passage | Checkpoint;

export const SCRIPTED = "--provider scripted";

/** A block of commands for the student to type. */
export function commandBlock(...commands: string[]): string {
  return fenced("sh", commands.map((command) => `node lab.mjs ${command}`).join("\n"));
}

export function isExperiment(part: Part): part is Experiment {
  return typeof part === "object" && part.kind === "experiment";
}

export function checkpoint(text: string): Checkpoint {
  return { kind: "checkpoint", text };
}

export function inPage(markdown: string): Passage {
  return { kind: "passage", only: "page", markdown };
}

export function inTerminal(...paragraphs: string[]): Passage {
  return { kind: "passage", only: "terminal", markdown: paragraphs.join("\n\n") };
}

/** `node lab.mjs see NAME` prints every experiment of that name. */
export function experiment(
  name: string,
  scenario: Scenario,
  { modes = scenario.modes, turns, ...rest }: ExperimentOptions = {},
): Experiment {
  const played = { ...scenario, modes, turns: scenario.turns.slice(0, turns) };
  return { kind: "experiment", name, scenario: played, ...rest };
}

interface ExperimentOptions extends Pick<Experiment, "recorded" | "turn" | "showsFormula"> {
  modes?: string[];
  turns?: number;
}

export function table(columns: string[], rows: Cell[][]): string {
  return markdownBlock({ kind: "table", columns, rows });
}

export function fenced(language: string, code: string): string {
  return `\`\`\`${language}\n${code.trim()}\n\`\`\``;
}

/** The recall verdict of one mode on one turn, counted from 1. */
export function recallOf(results: Result[], mode: string, turn: number): string | null | undefined {
  return results.find((result) => result.mode === mode)?.turns[turn - 1]?.recall;
}
