import { analysePlay } from "../analysis/result.ts";
import type { Result } from "../analysis/result.ts";
import { message } from "../message.ts";
import type { Message } from "../message.ts";
import type { Conversation, NamedMode } from "../modes/mode.ts";
import type { ChatModel, Ui } from "../providers/model.ts";
import { measurePlay } from "../run/measure.ts";
import { Sizer } from "../run/sizer.ts";
import { Summarizer } from "../run/summarizer.ts";
import { takeTurn } from "../run/turn.ts";
import type { TurnRecord } from "../store/format.ts";
import type { Journal } from "../store/journal.ts";
import type { ProbeCache } from "../store/probe-cache.ts";
import { turnEntry } from "../store/run.ts";
import type { Play, Run } from "../store/run.ts";
import { transcript } from "../store/transcript.ts";

/** A chat is a run of one play, whose scenario gains a turn with each line that is answered. */
export class ChatSession {
  mode: NamedMode;
  readonly journal: Journal;
  readonly run: Run;
  readonly play: Play;
  /** All of the "memory". It holds everything that was said, whatever the mode sends. */
  readonly history: Message[];
  readonly #model: ChatModel;
  readonly #cache: ProbeCache;
  #sizer: Sizer;

  constructor(journal: Journal, model: ChatModel, mode: NamedMode, cache: ProbeCache) {
    this.mode = mode;
    this.journal = journal;
    this.run = journal.run;
    this.play = this.run.plays[0]!;
    this.history = transcript(this.run, this.play).at(-1)?.stored ?? [];
    this.#model = model;
    this.#cache = cache;
    this.#sizer = this.#newSizer();
  }

  get turns(): TurnRecord[] {
    return this.play.turns;
  }

  /** One turn. If it fails, the history and the saved chat stay as they were. */
  async say(user: string, onText: (text: string) => void): Promise<TurnRecord> {
    const { mode, run, play } = this;
    const next = message("user", user);
    const ask = this.#model.chat;
    const record = await takeTurn(this.#conversation(next), {
      mode,
      ask,
      size: this.#sizer.size,
      summarizer: new Summarizer(ask, play),
      maxReply: run.settings.maxReply,
      onText,
    });
    if (!record.reply) {
      this.#sizer = this.#newSizer();
      return record;
    }
    const typed = { user, mode: mode.name };
    this.journal.add(turnEntry(run, play, play.turns.length, { ...record, typed }));
    this.history.push(next, message("assistant", record.reply));
    return record;
  }

  /** What the mode would send with `next`. No summary is written for a mere look. */
  async preview(next: Message): Promise<Message[]> {
    try {
      return await this.mode.select(this.#conversation(next), {
        size: this.#sizer.size,
        summarize: async () => "(written when the message is sent)",
      });
    } catch (error) {
      this.#sizer = this.#newSizer();
      throw error;
    }
  }

  /** Left until the end, because each probe takes time and evicts the server's cached prompt. */
  async checkFormula(ui: Ui): Promise<Result> {
    await measurePlay(this.run, this.play, this.#sizer, ui);
    return analysePlay(this.run, this.play);
  }

  #conversation(next: Message): Conversation {
    const { system, facts } = this.run.scenario;
    return { system, facts, history: this.history, next };
  }

  /** A sizer remembers a probe that failed, and a chat outlives a server's restart. */
  #newSizer(): Sizer {
    return new Sizer(this.#model, this.#cache, this.run, (entry) => this.journal.add(entry));
  }
}
