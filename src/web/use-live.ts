// What the page is showing, and how that changes as `ui` opens, plays and chats.
import { useRef, useState } from "preact/hooks";
import { messageOf } from "../core/errors.ts";
import { applyEntry } from "../core/run/run.ts";
import type { PageData } from "../report/html/data.ts";
import type { ChatOrder, Happening, PlayOrder } from "../report/html/served.ts";
import { ask, happenings } from "./server.ts";
import { compared, opened } from "./shown.ts";
import type { Opened, Shown } from "./shown.ts";

interface State {
  shown: Shown;
  /** The explorer starts afresh whenever this changes. */
  runsOpened: number;
  busy: boolean;
  /** The mode that is being played, what was just typed, and the reply so far. */
  following?: string;
  asked: string;
  written: string;
  progress: string;
  notices: string[];
  problem: string;
}

export interface Live extends State {
  open(name: string): Promise<void>;
  play(order: PlayOrder): Promise<boolean>;
  startChat(): Promise<void>;
  /** Resolves to whether the message was answered. */
  say(text: string, mode: string): Promise<boolean>;
  stop(): void;
}

const QUIET = { asked: "", written: "", progress: "", notices: [], problem: "" };

export function useLive(first: Shown): Live {
  const [state, setState] = useState<State>({ shown: first, runsOpened: 0, busy: false, ...QUIET });
  const stopping = useRef(new AbortController());
  const change = (changes: Partial<State>): void => setState((now) => ({ ...now, ...changes }));
  const showAnother = async (source: Opened): Promise<void> =>
    change({ shown: await compared(source), runsOpened: state.runsOpened + 1, ...QUIET });
  const { tariff } = state.shown;
  const nothing: Opened = opened({ runs: [], tariff });

  /** Adds each entry to the page's own copy of the run, just as the server adds it to the file. */
  async function follow(
    path: string,
    order: PlayOrder | ChatOrder,
    source: Opened,
  ): Promise<boolean> {
    let [answered, isStale, problem] = [false, false, ""];
    const hear = (happening: Happening): void => {
      const run = source.selections[0]?.run;
      if (happening.type === "opened") {
        source = opened({ runs: [happening.run], recorded: happening.recorded, tariff });
        isStale = true;
      }
      if (happening.type === "added" && run) {
        const { entry } = happening;
        applyEntry(run, entry);
        isStale = true;
        if (entry.type !== "turn") return;
        answered ||= !entry.error;
        change({ following: run.plays[entry.play]?.mode, asked: "", written: "" });
      }
      if (happening.type === "wrote")
        setState((now) => ({ ...now, written: now.written + happening.text }));
      if (happening.type === "progress") change({ progress: happening.text });
      if (happening.type === "notice")
        setState((now) => ({ ...now, notices: [...now.notices, happening.text] }));
      if (happening.type === "ended") problem = happening.problem ?? "";
    };

    const { signal } = (stopping.current = new AbortController());
    try {
      for await (const some of happenings(path, order, signal)) {
        some.forEach(hear);
        // What was open stays until the new run has begun, in case it is refused.
        const runsOpened = state.runsOpened + Number(path === "/api/play");
        if (isStale) change({ shown: await compared(source), runsOpened });
        isStale = false;
      }
    } catch (error) {
      problem = signal.aborted ? "Stopped. The finished turns are saved." : messageOf(error);
    }
    change({ busy: false, following: undefined, asked: "", written: "", problem });
    return answered;
  }

  return {
    ...state,
    async open(name) {
      try {
        await showAnother(opened(await ask<PageData>(`/api/run?name=${encodeURIComponent(name)}`)));
      } catch (error) {
        change({ problem: messageOf(error) });
      }
    },
    play(order) {
      change({ ...QUIET, busy: true });
      return follow("/api/play", order, nothing);
    },
    startChat: () => showAnother({ ...nothing, isChat: true }),
    say(text, mode) {
      change({ ...QUIET, busy: true, asked: text });
      const chat = state.shown.selections[0]?.run.file;
      return follow("/api/chat", { chat, mode, text }, state.shown);
    },
    stop: () => stopping.current.abort(),
  };
}
