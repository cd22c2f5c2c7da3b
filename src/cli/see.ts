// The `see` command: prints one of the lab's experiments, and checks the predictions that led up to it.
import { UsageError } from "../core/errors.ts";
import { listed } from "../core/words.ts";
import { countsOf, repliesOf } from "../lab/course/experiment-screen.ts";
import { isQuestion } from "../lab/course/lab.ts";
import type { LabPart } from "../lab/course/lab.ts";
import { isExperiment } from "../lab/course/step.ts";
import type { Experiment } from "../lab/course/step.ts";
import { verdictBlocks } from "../lab/marking/feedback.ts";
import { openLab, saveWork } from "../node/lab/work.ts";
import { openReference } from "../node/runs/folder.ts";
import { writeBlocks } from "../report/formats/terminal.ts";
import { text } from "../report/report.ts";
import type { Block } from "../report/report.ts";
import type { Flags, seeFlags } from "./flags.ts";
import { terminalScreen } from "./output.ts";

export async function see({ name }: Flags<typeof seeFlags>): Promise<void> {
  const lab = await openLab(".");
  const isNamed = (part: LabPart): part is Experiment => isExperiment(part) && part.name === name;
  const parts = lab.steps.find((step) => step.parts.some(isNamed))?.parts;
  if (!parts) {
    const names = lab.steps.flatMap((step) =>
      step.parts.filter(isExperiment).map((part) => part.name),
    );
    const choice = names.length
      ? `Type see and then ${listed([...new Set(names)], "or")}.`
      : "It has none.";
    throw new UsageError(`This lab has no experiment called "${name}". ${choice}`);
  }

  // The work is saved first, so that a prediction is recorded before the student sees the result.
  const { marks, warnings, instead } = await saveWork(".", lab);
  const before = parts.slice(0, parts.findIndex(isNamed));
  const predictions = before.slice(before.findLastIndex(isExperiment) + 1).filter(isQuestion);
  const own = marks.questions.filter(
    (mark) => mark.kind === "marked" && predictions.some((asked) => asked.name === mark.name),
  );
  const shown = await Promise.all(parts.filter(isNamed).map(blocksOf));
  const blocks = [
    ...shown.flat(),
    ...verdictBlocks(own),
    ...[...warnings, ...(instead ? [instead] : [])].map((words) => text(words, "bad")),
  ];
  process.stdout.write(`${writeBlocks(blocks, terminalScreen())}\n`);
}

async function blocksOf(experiment: Experiment): Promise<Block[]> {
  const { recorded } = experiment;
  return recorded
    ? repliesOf(experiment, openReference(`reference/${recorded}`)!)
    : countsOf(experiment);
}
