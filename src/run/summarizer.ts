import { ModelError } from "../errors.ts";
import { message } from "../message.ts";
import type { Message } from "../message.ts";
import type { SummaryRecord } from "../store/format.ts";
import { hashOf } from "../hash.ts";
import type { Play } from "../store/run.ts";
import type { Ask } from "./ask.ts";

const MAX_SUMMARY_TOKENS = 120;

/** Keeps one play's running summary, so that each call reads only what was newly dropped. */
export class Summarizer {
  readonly #ask: Ask;
  readonly #known: SummaryRecord[];

  constructor(ask: Ask, play: Play) {
    this.#ask = ask;
    this.#known = play.turns.flatMap(({ summaries, error }) => (error ? [] : (summaries ?? [])));
  }

  /** Adds each call that it makes to `calls`, so that the turn can count its cost. */
  async summarize(messages: Message[], calls: SummaryRecord[]): Promise<string> {
    const earlier = this.#known.findLast(
      (known) =>
        known.messages <= messages.length &&
        known.hash === hashOf(messages.slice(0, known.messages)),
    );
    const unread = messages.slice(earlier?.messages ?? 0);
    if (unread.length === 0) return earlier?.text ?? "";

    const request = {
      messages: [instruction(earlier?.text, unread)],
      maxTokens: MAX_SUMMARY_TOKENS,
    };
    const { text, promptTokens, replyTokens, cutBy } = await this.#ask(request).catch(
      (error: unknown) => {
        if (!(error instanceof ModelError)) throw error;
        throw new ModelError(error.failure, `the summary call failed: ${error.message}`);
      },
    );
    if (!text) {
      throw new ModelError("broken", "the summary call gave no text (scripted cannot write one)");
    }

    const record = {
      messages: messages.length,
      hash: hashOf(messages),
      text,
      promptTokens,
      replyTokens,
      cut: !!cutBy,
    };
    this.#known.push(record);
    calls.push(record);
    return text;
  }
}

/** Worded as prose, with the task last: given a labelled transcript, small models copy it out. */
function instruction(notes: string | undefined, unread: Message[]): Message {
  const said = unread.map(({ role, content }) => `The ${role} said: "${content}"`).join("\n");
  const task =
    "Summarize the text above in at most three short sentences. " +
    "Keep the names, places, dates and personal details.";
  return message("user", [notes, said, task].filter(Boolean).join("\n\n"));
}
