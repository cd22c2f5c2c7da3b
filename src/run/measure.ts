import { analysePlay } from "../analysis/result.ts";
import { message } from "../message.ts";
import type { Message } from "../message.ts";
import type { Ui } from "../providers/model.ts";
import type { Play, Run } from "../store/run.ts";
import { fromSpans } from "../store/spans.ts";
import { transcript } from "../store/transcript.ts";
import { Sizer } from "./sizer.ts";
import { settled } from "./settled.ts";

/** Much of a probe's time is the server's work before it reads the prompt, and that can overlap. */
const PROBES_AT_ONCE = 3;

/** Sizes every message that a play sent. A failed check is never blamed on an old size. */
export async function measurePlay(run: Run, play: Play, sizer: Sizer, ui: Ui): Promise<void> {
  const sent = new Set<Message>();
  for (const { record, stored } of transcript(run, play)) {
    if (record.error) continue;
    sent.add(message("system", record.system));
    for (const item of fromSpans(record.sent, stored)) sent.add(item);
  }
  const measureAll = async (): Promise<void> => {
    const queue = [...sent].entries();
    const measureNext = async (): Promise<void> => {
      for (const [index, item] of queue) {
        ui.progress(`${play.mode}, sizing message ${index + 1} of ${sent.size}`);
        await sizer.measure(item);
      }
    };
    await settled(Array.from({ length: PROBES_AT_ONCE }, measureNext));
  };
  await measureAll();
  if (analysePlay(run, play).check !== "failed") return;
  sizer.distrustKept();
  await measureAll();
  await sizer.testForUncachedCounts();
}
