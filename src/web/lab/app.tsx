// Asks who the student is, and then opens their copy of the lab.
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { messageOf, UsageError } from "../../core/errors.ts";
import { TITLE } from "../../lab/course/handout.ts";
import { buildLab } from "../../lab/course/lab.ts";
import type { LabPageData } from "../../lab/course/page-data.ts";
import { notAStudent, parseStudent, studentKey } from "../../lab/course/student.ts";
import { submissionOf } from "../../lab/marking/submission.ts";
import { Desk } from "./desk.tsx";
import type { Loaded } from "./desk.tsx";
import { LoadButton } from "./files.tsx";
import { ifAllowed, labKey, Store } from "./store.ts";
import type { Copy } from "./use-work.ts";

/**
 * Each id's copy is kept here, so that work outlasts a change of id even if the browser stores
 * nothing.
 */
const copies = new Map<string, Copy>();

async function copyOf(typed: string, data: LabPageData): Promise<Copy> {
  const student = parseStudent(typed);
  if (notAStudent(student)) throw new UsageError("Type your own id, as your course knows it.");
  if (!copies.has(studentKey(student))) {
    const lab = await buildLab({ ...data.spec, student }, (name) => data.scenarios[name]!);
    const store = new Store(lab.spec, await submissionOf(lab, { answers: {} }));
    copies.set(studentKey(student), { lab, store, data });
  }
  return copies.get(studentKey(student))!;
}

export function App({ data }: { data: LabPageData }): VNode | null {
  // The id outlasts a reload, but not the tab, so the next person at this computer is asked for theirs.
  const tabKey = `history-lab/${labKey(data.spec)}`;
  const [remembered, setRemembered] = useState(() =>
    ifAllowed(() => sessionStorage.getItem(tabKey)),
  );
  const [opened, setOpened] = useState<{ copy: Copy; loaded?: Loaded }>();
  const [problem, setProblem] = useState("");

  const open = async (typed: string, loaded?: Loaded): Promise<void> => {
    try {
      setOpened({ copy: await copyOf(typed, data), loaded });
      ifAllowed(() => sessionStorage.setItem(tabKey, typed));
      setProblem("");
    } catch (error) {
      setProblem(messageOf(error));
    }
    setRemembered(undefined);
  };
  const leave = (): void => {
    ifAllowed(() => sessionStorage.removeItem(tabKey));
    location.hash = "";
    setOpened(undefined);
  };
  useEffect(() => {
    if (remembered) void open(remembered);
    addEventListener("beforeunload", (event) => {
      if ([...copies.values()].some(({ isAtRisk }) => isAtRisk)) event.preventDefault();
    });
  }, []);

  if (opened) return <Desk {...opened} onLeave={leave} />;
  if (remembered) return null;
  return (
    <main class="welcome">
      <Window />
      <h1>{TITLE}</h1>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          void open(String(new FormData(event.currentTarget).get("student")));
        }}
      >
        <label for="student">Your student id</label>
        <div class="answer-row">
          <input
            id="student"
            name="student"
            type="text"
            defaultValue={notAStudent(data.spec.student) ? "" : data.spec.student}
            aria-describedby="why-id"
            autocomplete="off"
            autocapitalize="off"
            spellcheck={false}
          />
          <button class="main">Start</button>
        </div>
        <p id="why-id" class="aside">
          Type it carefully: it chooses your numbers.
        </p>
      </form>
      <div role="alert">{problem && <p class="bad">{problem}</p>}</div>
      <p class="elsewhere">
        Began on another computer?{" "}
        <LoadButton
          onLoad={(saved, name) => open(saved.student, { saved, name })}
          onProblem={setProblem}
        />
      </p>
    </main>
  );
}

/** A picture of a chat whose oldest messages have left the window. */
function Window(): VNode {
  return (
    <div class="window" aria-hidden="true">
      {[46, 62, 38, 70, 52].map((width) => (
        <span style={{ width: `${width}%` }} />
      ))}
    </div>
  );
}
