// Brings in work from a file, and asks before it replaces any that is here.
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { count } from "../../core/words.ts";
import { studentKey } from "../../lab/course/student.ts";
import type { SavedSubmission, Submission } from "../../lab/marking/submission.ts";
import { upToDate } from "../../lab/marking/version-1.ts";
import { merge, withAllTyped } from "./progress.ts";
import type { Merged } from "./progress.ts";
import type { WorkInPage } from "./use-work.ts";

interface Loading {
  load(saved: SavedSubmission, name: string): Promise<void>;
  tell(text: string, tone?: "bad"): void;
  view: VNode;
}

interface Notice {
  text: string;
  tone?: "bad";
  /** Work that can be brought in with a click. */
  offer?: Submission;
}

export function useLoading({ lab, store, progress, change }: WorkInPage): Loading {
  const [notice, setNotice] = useState<Notice | undefined>(() => {
    const given = Object.values(withAllTyped(progress).answers).filter(({ last }) => last).length;
    const gain = (other: Submission): number => merge(progress, other, lab).added;
    const others = store
      .otherLabs()
      .map(withAllTyped)
      .filter((other) => gain(other) > given);
    const [offer] = others.toSorted((a, b) => gain(b) - gain(a));
    return offer && { text: "You answered some of these questions in another lab.", offer };
  });
  const [clashing, setClashing] = useState<Submission>();
  useEffect(() => {
    const dismiss = (): void => setNotice((shown) => (shown?.offer ? shown : undefined));
    addEventListener("hashchange", dismiss);
    return () => removeEventListener("hashchange", dismiss);
  }, []);

  const bringIn = (file: Submission, side: "keepingOurs" | "takingTheirs"): void => {
    const { added, clashes, leftOut } = merge(store.progress, file, lab);
    change((now) => merge(now, file, lab)[side]);
    setClashing(undefined);
    const loaded = added + (side === "takingTheirs" ? clashes.length : 0);
    const rest = ` Left out: ${count(leftOut, "answer")} to questions that this lab does not ask.`;
    const text = loaded ? `Loaded ${count(loaded, "answer")}.` : "Nothing new was loaded.";
    setNotice({ text: text + (leftOut ? rest : "") });
  };
  const consider = (file: Submission): void => {
    if (merge(store.progress, file, lab).clashes.length > 0) setClashing(file);
    else bringIn(file, "keepingOurs");
  };
  const tell: Loading["tell"] = (text, tone) => setNotice({ text, tone });
  const load: Loading["load"] = async (saved, name) => {
    if (studentKey(saved.student) === studentKey(lab.spec.student)) {
      return consider(await upToDate(saved, lab));
    }
    const whose = `${name} is the work of ${saved.student}, whose numbers differ from yours.`;
    tell(`${whose} If that is your id, press “Change id”, and load it there.`, "bad");
  };

  const view = (
    <>
      <div role="status">
        {notice && (
          <p class={`notice ${notice.tone ?? ""}`}>
            <span>{notice.text}</span>
            {notice.offer && (
              <button onClick={() => consider(notice.offer!)}>Copy them here</button>
            )}
            <button class="quiet" onClick={() => setNotice(undefined)}>
              Close
            </button>
          </p>
        )}
      </div>
      {clashing && (
        <Clashes
          clashes={merge(progress, clashing, lab).clashes}
          onChoose={(side) => bringIn(clashing, side)}
          onCancel={() => setClashing(undefined)}
        />
      )}
    </>
  );
  return { load, tell, view };
}

interface ClashesProps {
  clashes: Merged["clashes"];
  onChoose(side: "keepingOurs" | "takingTheirs"): void;
  onCancel(): void;
}

function Clashes({ clashes, onChoose, onCancel }: ClashesProps): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current!.showModal(), []);
  return (
    <dialog ref={dialog} aria-labelledby="clashes" onClose={onCancel}>
      <h2 id="clashes">Which answers do you want?</h2>
      <p>The file differs from the work that is here. Either way, it fills in your blanks.</p>
      <div class="clashes" tabIndex={0} role="group" aria-label="The differences">
        <table>
          <thead>
            <tr>
              <th>Question</th>
              <th>Here</th>
              <th>In the file</th>
            </tr>
          </thead>
          <tbody>
            {clashes.map(({ label, ours, theirs }) => (
              <tr>
                <th>{label}</th>
                <td dir="auto">{differing(ours, theirs)}</td>
                <td dir="auto">{differing(theirs, ours)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p class="actions">
        <button class="main" onClick={() => onChoose("keepingOurs")}>
          Keep those here
        </button>
        <button onClick={() => onChoose("takingTheirs")}>Use the file's</button>
        <button class="quiet" onClick={onCancel}>
          Cancel
        </button>
      </p>
    </dialog>
  );
}

/** Two programs share most of their lines, and those would hide the few that matter. */
function differing(text: string, other: string): string {
  const shared = new Set(other.split("\n"));
  const lines = text.split("\n").map((line) => (shared.has(line) ? "…" : line));
  return lines.filter((line, at) => line !== "…" || lines[at - 1] !== "…").join("\n");
}
