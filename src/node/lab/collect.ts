// Gathers a folder's work into a submission. This is the only place where a student's mode is run.
import { join } from "node:path";
import { messageOf, UsageError } from "../../core/errors.ts";
import { hashOf } from "../../core/hash.ts";
import type { Message } from "../../core/message.ts";
import type { Scenario } from "../../core/scenario.ts";
import { parseScenario } from "../../inputs/parse.ts";
import type { Mode } from "../../modes/mode.ts";
import { loadMode } from "../load-mode.ts";
import { readTextFile } from "../text-file.ts";
import { comparableFacts } from "../../core/scenario.ts";
import { fingerprintsOf } from "../../lab/marking/fingerprint.ts";
import { scenariosOf } from "../../lab/course/lab.ts";
import type { Lab } from "../../lab/course/lab.ts";
import { MODE_FILE } from "../../lab/course/mode-file.ts";
import { readAnswers, strayModeWarnings } from "./saved-work.ts";
import { playScripted } from "../../lab/course/scripted-play.ts";
import { notAStudent } from "../../lab/course/student.ts";
import { SUBMISSION_KIND, SUBMISSION_VERSION } from "../../lab/marking/submission.ts";
import type { Submission } from "../../lab/marking/submission.ts";
import { SCENARIO_FILE } from "../../lab/course/variant.ts";

const AGAIN = "node lab.mjs handout --student YOUR-ID --out new-lab";

export async function collectWork(
  folder: string,
  lab: Lab,
): Promise<{ submission: Submission; warnings: string[] }> {
  const { student } = lab.spec;
  const { answers, problems } = readAnswers(folder, lab);
  const forMode = lab.steps.find((step) => step.mode)?.scenarios?.[SCENARIO_FILE];
  const submission: Submission = {
    formatVersion: SUBMISSION_VERSION,
    kind: SUBMISSION_KIND,
    student,
    steps: await fingerprintsOf(lab.spec),
    answers,
    mode: forMode && (await recordMode(join(folder, MODE_FILE), forMode)),
  };

  const doubt = notAStudent(student);
  const changed = scenariosOf(lab).filter(
    ([name, scenario]) => !holds(join(folder, name), scenario),
  );
  const warnings = [
    ...(doubt ? [`Do not hand this in: ${doubt}. Make your own copy with:\n${AGAIN}`] : []),
    ...changed.map(
      ([name]) =>
        `${name} is missing or changed, so its runs may not give the marked answers. ` +
        `Copy it from a fresh folder:\n${AGAIN}`,
    ),
    ...problems,
    ...strayModeWarnings(folder, lab, submission.mode?.source),
  ];
  return { submission, warnings };
}

function holds(file: string, expected: Scenario): boolean {
  const content = ({ system, facts, turns }: Scenario): string =>
    hashOf([
      system,
      comparableFacts(facts),
      turns.map(({ user, reply, session }) => [user, reply, session]),
    ]);
  try {
    return content(parseScenario(readTextFile(file), file)) === content(expected);
  } catch (error) {
    if (error instanceof UsageError) return false;
    throw error;
  }
}

/** A mode that is broken loses its own marks, and no others. */
async function recordMode(file: string, scenario: Scenario): Promise<Submission["mode"]> {
  let source = "";
  const requests: Message[][] = [];
  try {
    source = readTextFile(file);
    const select = (await loadMode(file)).make();
    const recording: Mode = async (conversation, helpers) => {
      requests.push(await select(conversation, helpers));
      return requests.at(-1)!;
    };
    const { turn, error } = (await playScripted(scenario, recording)).turns.at(-1)!;
    return { source, requests, error: error ? `On turn ${turn}, ${error.message}.` : undefined };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return { source, requests, error: messageOf(error) };
  }
}
