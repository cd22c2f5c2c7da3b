// Gathers a folder's work into a submission. This is the only place where a student's mode is run.
import { ifReadable, UsageError } from "../../core/errors.ts";
import { hashOf } from "../../core/hash.ts";
import type { Message } from "../../core/message.ts";
import { comparableFacts } from "../../core/scenario.ts";
import type { Scenario } from "../../core/scenario.ts";
import { parseScenario } from "../../inputs/parse.ts";
import type { Mode } from "../../modes/mode.ts";
import { modeStepOf, scenariosOf } from "../course/lab.ts";
import type { Lab } from "../course/lab.ts";
import { MODE_FILE } from "../course/mode-file.ts";
import { playScripted } from "../course/scripted-play.ts";
import { notAStudent } from "../course/student.ts";
import { SCENARIO_FILE } from "../course/variant.ts";
import { fingerprintsOf } from "./fingerprint.ts";
import { readAnswers, strayModeWarnings } from "./saved-work.ts";
import type { WorkFolder } from "./saved-work.ts";
import { SUBMISSION_KIND, SUBMISSION_VERSION } from "./submission.ts";
import type { Submission } from "./submission.ts";

const NEW_COPY_COMMAND = "node lab.mjs handout --student YOUR-ID --out new-lab";

export async function collectWork(
  folder: WorkFolder,
  lab: Lab,
): Promise<{ submission: Submission; warnings: string[] }> {
  const { student } = lab.spec;
  const { answers, problems } = readAnswers(folder, lab);
  const modeScenario = modeStepOf(lab)?.scenarios?.[SCENARIO_FILE];
  const submission: Submission = {
    formatVersion: SUBMISSION_VERSION,
    kind: SUBMISSION_KIND,
    student,
    steps: await fingerprintsOf(lab),
    answers,
    mode: modeScenario && (await recordMode(folder, modeScenario)),
  };

  const doubt = notAStudent(student);
  const changed = scenariosOf(lab).filter(
    ([name, scenario]) => !isUnchanged(folder, name, scenario),
  );
  const warnings = [
    ...(doubt
      ? [`Do not hand this in: ${doubt}. Make your own copy with:\n${NEW_COPY_COMMAND}`]
      : []),
    ...changed.map(
      ([name]) =>
        `${name} is missing or changed, so its runs may not give the marked answers. ` +
        `Copy it from a fresh folder:\n${NEW_COPY_COMMAND}`,
    ),
    ...problems,
    ...strayModeWarnings(folder, lab, submission.mode?.source),
  ];
  return { submission, warnings };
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

/** A mode that is broken loses its own marks, and no others. */
async function recordMode(folder: WorkFolder, scenario: Scenario): Promise<Submission["mode"]> {
  let source = "";
  const requests: Message[][] = [];
  try {
    source = folder.read(MODE_FILE);
    const select = (await folder.loadMode(MODE_FILE)).make();
    const recording: Mode = async (conversation, helpers) => {
      requests.push(await select(conversation, helpers));
      return requests.at(-1)!;
    };
    const { turn, error } = (await playScripted(scenario, recording)).turns.at(-1)!;
    return { source, requests, error: error ? `On turn ${turn}, ${error.message}.` : undefined };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return { source, requests, error: error.message };
  }
}
