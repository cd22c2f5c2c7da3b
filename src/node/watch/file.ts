// The file that a watch is saved in. If it cannot be made, the watch carries on in memory.
import { messageOf } from "../../core/errors.ts";
import { inMemory } from "../../core/run/run.ts";
import type { Recorder, Run } from "../../core/run/run.ts";
import type { Notify } from "../../core/ui.ts";
import { Journal } from "../runs/journal.ts";

interface WatchFile extends Disposable {
  recorderFor(run: Run): Recorder;
  isSaving(): boolean;
}

export function watchFile(folder: string, notify: Notify): WatchFile {
  let journal: Journal | undefined;
  return {
    recorderFor(run) {
      try {
        return (journal = Journal.start(folder, run, notify));
      } catch (error) {
        notify(`${messageOf(error)} This watch will be shown, but not saved.`);
        return inMemory(run);
      }
    },
    isSaving: () => journal?.isSaving ?? false,
    [Symbol.dispose]: () => journal?.[Symbol.dispose](),
  };
}
