import { analysePlay } from "../analysis/result.ts";
import type { Result } from "../analysis/result.ts";
import type { Message } from "../core/message.ts";
import type { ChatModel } from "../core/model.ts";
import type { Entry, TurnRecord } from "../core/run/format.ts";
import type { Play, Recorder, Run } from "../core/run/run.ts";
import type { Ui } from "../core/ui.ts";
import type { NamedMode } from "../modes/mode.ts";
import { measurePlay } from "./measure.ts";
import { Player } from "./play.ts";
import { Sizer } from "./sizer.ts";
import type { ProbeCache } from "./sizer.ts";

/** A chat is a run of one play, whose scenario gains a turn with each line that is answered. */
export class Chat {
  readonly run: Run;
  readonly play: Play;
  readonly player: Player;
  readonly #sizer: Sizer;

  constructor(saver: Recorder, model: ChatModel, mode: NamedMode, cache?: ProbeCache) {
    this.run = saver.run;
    this.play = this.run.plays[0]!;
    this.#sizer = new Sizer(model, saver, cache);
    const { size } = this.#sizer;
    const recorder = {
      run: this.run,
      add: (entry: Entry) => isWorthSaving(entry) && saver.add(entry),
    };
    this.player = new Player({ recorder, play: this.play, mode, chat: model.chat, size });
  }

  get turns(): TurnRecord[] {
    return this.play.turns;
  }

  /** What is stored, and what the mode would send next. No summary is written for a mere look. */
  async preview(): Promise<{ history: Message[]; next: Message; request: Message[] }> {
    const conversation = this.player.conversationAt({ user: "…" });
    const request = await this.player.select(conversation, {
      size: this.#sizer.size,
      summarize: async () => "(written when the message is sent)",
    });
    return { ...conversation, request };
  }

  /** Left until the end, because each probe takes time and evicts the server's cached prompt. */
  async checkFormula(ui: Ui): Promise<Result> {
    await measurePlay(this.run, this.play, this.#sizer, ui);
    return analysePlay(this.run, this.play);
  }
}

/** A line that failed is saved only for the sake of what the model wrote before it was stopped. */
function isWorthSaving(entry: Entry): boolean {
  if (entry.type !== "turn" || !entry.error) return true;
  return entry.requests.some(({ reply }) => reply?.text || reply?.reasoning);
}
