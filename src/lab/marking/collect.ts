// Gathers a folder's work into a submission.
import { ifReadable } from "../../core/errors.ts";
import { hashOf } from "../../core/hash.ts";
import { comparableFacts } from "../../core/scenario.ts";
import type { Scenario } from "../../core/scenario.ts";
import { parseScenario } from "../../inputs/parse.ts";
import { modeStepOf, questionsOf, scenariosOf } from "../course/lab.ts";
import type { Lab } from "../course/lab.ts";
import { LOOP_QUESTION } from "../course/loop-file.ts";
import { MODE_FILE } from "../course/mode-file.ts";
import { collectLoop } from "./collect-loop.ts";
import type { LoopRunner } from "./collect-loop.ts";
import { withPageWork } from "./page-work.ts";
import { recordMode } from "./record-mode.ts";
import { readAnswers, strayModeWarnings } from "./work-folder.ts";
import type { WorkFolder } from "./work-folder.ts";
import { answered, submissionOf } from "./submission.ts";
import type { Submission } from "./submission.ts";

const NEW_COPY_COMMAND = "node lab.mjs handout --student YOUR-ID --out new-lab";

export interface CollectOptions {
  /** The student's programs are run only when that is asked for. */
  runsMode?: boolean;
  runLoop?: LoopRunner;
  /** Lets the folder's answers replace different ones that came from the page. */
  overwrite?: boolean;
}

/** First answers, and any work from the page, are carried over from the `earlier` submission. */
export async function collectWork(
  folder: WorkFolder,
  lab: Lab,
  earlier?: Submission,
  { runsMode, runLoop, overwrite }: CollectOptions = {},
): Promise<{ submission: Submission; warnings: string[] }> {
  const { answers, problems } = readAnswers(folder, lab);
  const { mode, modeDraft } = await collectMode(folder, lab, earlier?.mode, runsMode);
  const loop = await collectLoop(folder, lab, earlier?.loop, runLoop);
  const named = questionsOf(lab).map(({ id, name }) => {
    const typed = name === LOOP_QUESTION ? loop.source : (answers[id] ?? "");
    return [name, answered(earlier?.answers[name], typed)];
  });
  const work = { answers: Object.fromEntries(named), mode, modeDraft, loop: loop.record };
  const joined = withPageWork(await submissionOf(lab, work), earlier, lab, overwrite);

  const changed = scenariosOf(lab).filter(
    ([name, scenario]) => !isUnchanged(folder, name, scenario),
  );
  const warnings = [
    ...changed.map(
      ([name]) =>
        `${name} is missing or changed, so its runs may not give the marked answers. ` +
        `Copy it from a fresh folder:\n${NEW_COPY_COMMAND}`,
    ),
    ...problems,
    ...strayModeWarnings(folder, lab, modeDraft ?? mode?.source),
    ...loop.warnings,
    ...joined.warnings,
  ];
  return { submission: joined.submission, warnings };
}

/**
 * A mode that is not run keeps its `earlier` record. If its file has changed since, the new text is
 * kept as a draft.
 */
async function collectMode(
  folder: WorkFolder,
  lab: Lab,
  earlier: Submission["mode"],
  isToRun = false,
): Promise<Pick<Submission, "mode" | "modeDraft">> {
  const task = modeStepOf(lab)?.mode;
  if (!task) return {};
  const read = (): string => folder.read(MODE_FILE);
  if (isToRun) {
    return {
      mode: await recordMode(lab, read, async () => (await folder.loadMode(MODE_FILE)).make()),
    };
  }
  const source = ifReadable(read) ?? "";
  const isChanged = source !== (earlier?.source ?? task.starter);
  return { mode: earlier, modeDraft: isChanged ? source : undefined };
}

function isUnchanged(folder: WorkFolder, name: string, expected: Scenario): boolean {
  const content = ({ system, facts, turns }: Scenario): string =>
    hashOf([
      system,
      comparableFacts(facts),
      turns.map(({ user, reply, session }) => [user, reply, session]),
    ]);
  return ifReadable(() => content(parseScenario(folder.read(name), name))) === content(expected);
}
