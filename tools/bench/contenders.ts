// One job, set up three ways: a scenario under none, all, last4 and last4+facts.
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readRun } from "../../src/index.ts";
import type { Scenario } from "../../src/index.ts";
import { oursIn, promptfooIn } from "./install.ts";
import { measure, workFolder } from "./measure.ts";
import type { Measurement } from "./measure.ts";

export interface Job {
  folder: string;
  url: string;
  model: string;
  numCtx: number;
  scenario: Pick<Scenario, "system" | "facts" | "turns">;
}

export interface Played extends Measurement {
  /** Prompt tokens for each mode, to show that all three did the same work. */
  totals: (number | null)[];
  fileBytes: number;
}

export interface Contenders {
  promptfoo(): Promise<Played>;
  bare(order?: "at-once"): Promise<Played>;
  /** Unless `sizesKnown`, it starts with no results folder, and so probes every size. */
  ours(flags?: string[], sizesKnown?: boolean): Promise<Played>;
}

export function promptfooEnv(cwd: string): Record<string, string> {
  return {
    PROMPTFOO_DISABLE_TELEMETRY: "1",
    PROMPTFOO_DISABLE_UPDATE: "1",
    PROMPTFOO_CONFIG_DIR: join(cwd, "promptfoo"),
  };
}

export function contenders({ folder, url, model, numCtx, scenario }: Job): Contenders {
  const cwd = workFolder(folder);
  const save = (name: string, value: unknown): void =>
    writeFileSync(join(cwd, name), JSON.stringify(value));
  const { system, facts, turns } = scenario;
  const options = {
    temperature: 0,
    seed: 1,
    num_ctx: numCtx,
    num_predict: 256,
    repeat_penalty: 1.1,
  };
  const fields = { think: false, truncate: false, shift: false };

  save("scenario.json", { system, facts, turns });
  save("bare.json", { url, request: { model, ...fields, options }, system, facts, turns });
  save("promptfoo.json", {
    prompts: [
      template(system, 0),
      template(system, 1e9),
      template(system, 3),
      template(`${system} ${facts}`, 3),
    ],
    providers: [{ id: `ollama:chat:${model}`, config: { ...options, passthrough: fields } }],
    tests: turns.map(({ user }) => ({ vars: { user } })),
  });

  return {
    async promptfoo() {
      const argv = [
        promptfooIn(folder),
        "eval",
        "-c",
        "promptfoo.json",
        "--no-cache",
        "-o",
        "out.json",
      ];
      const measured = await measure({
        argv,
        cwd,
        env: { ...promptfooEnv(cwd), OLLAMA_BASE_URL: url },
      });
      const output = readFileSync(join(cwd, "out.json"));
      const prompts: { metrics: { tokenUsage: { prompt: number } } }[] = JSON.parse(String(output))
        .results.prompts;
      return {
        ...measured,
        totals: prompts.map(({ metrics }) => metrics.tokenUsage.prompt),
        fileBytes: output.length,
      };
    },
    async bare(order) {
      const measured = await measure({
        argv: [
          process.execPath,
          join(import.meta.dirname, "bare-loop.mjs"),
          "bare.json",
          order ?? "",
        ],
        cwd,
      });
      return { ...measured, totals: JSON.parse(measured.stdout), fileBytes: 0 };
    },
    async ours(flags = [], sizesKnown = false) {
      if (!sizesKnown) rmSync(join(cwd, "results"), { recursive: true, force: true });
      const argv = [
        oursIn(folder),
        "scenario.json",
        "--host",
        url,
        "--model",
        model,
        "--num-ctx",
        `${numCtx}`,
        ...flags,
      ];
      const measured = await measure({ argv, cwd });
      const file = join(cwd, "results", readdirSync(join(cwd, "results")).sort().at(-1)!);
      return {
        ...measured,
        totals: readRun(file).runs.map((run) => run.totalPromptTokens),
        fileBytes: statSync(file).size,
      };
    },
  };
}

/** A promptfoo prompt that sends the newest `earlier` messages. */
function template(system: string, earlier: number): string {
  const entry = (role: string, value: string): string =>
    `{"role":"${role}","content":{{ ${value} | trim | dump }} }`;
  return (
    `[${JSON.stringify({ role: "system", content: system })} {% for turn in _conversation %}` +
    `{% if 2 * loop.revindex <= ${earlier} %},${entry("user", "turn.input")}{% endif %}` +
    `{% if 2 * loop.revindex - 1 <= ${earlier} %},${entry("assistant", "turn.output")}{% endif %}` +
    `{% endfor %},${entry("user", "user")}]`
  );
}
