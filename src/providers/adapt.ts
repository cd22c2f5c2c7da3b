// Fits requests to one model. No service says all that a model needs, so a request starts plain,
// and whatever a refusal or a reply reveals is kept for every later one.
import { ModelError } from "../core/errors.ts";
import { message } from "../core/message.ts";
import type { Capabilities, ChatModel, ChatRequest, Server } from "../core/model.ts";
import type { Reply } from "../core/reply.ts";
import type { Ui } from "../core/ui.ts";
import { figure } from "../core/words.ts";
import { askOnce } from "./ask-once.ts";
import type { Answer, Learnt, Target } from "./ask-once.ts";
import type { ConnectOptions } from "./connection.ts";
import { adjustmentFor, REASONING_ROOM, adjustmentForCounts } from "./demands.ts";
import type { Adjustment } from "./demands.ts";
import { OUT_OF_ROOM } from "./error-answers.ts";
import { USUAL_EFFORT } from "./protocol.ts";
import type { Effort, Protocol, Thinking } from "./protocol.ts";

/** A model that is not thinking answers this well within the limit. */
const TRIAL: ChatRequest = {
  messages: [message("user", "What is 17 + 25? Answer with the number only.")],
  maxTokens: 64,
};

/** A model that thinks about the trial reaches its closing tag within this many tokens. */
const LONG_TRIAL: ChatRequest = { ...TRIAL, maxTokens: 1024 };

/** The model that `where` names, as the engine knows it, asked through `protocol`. */
export function modelOn(
  protocol: Protocol,
  where: Omit<Server, keyof Capabilities>,
  options: ConnectOptions,
): ChatModel {
  const target = { protocol, model: where.model, temperature: options.temperature ?? undefined };
  const { chat } = new AdaptingModel(target, options.ui);
  return { server: { ...where, writesReplies: true, ...protocol.capabilities }, chat };
}

class AdaptingModel {
  readonly #target: Target;
  readonly #ui: Ui;
  readonly #told = new Set<string>();
  /** Whether replies open in reasoning with no tag, at each effort for which that is known. */
  readonly #opensAt = new Map<Effort, boolean>();
  #learnt: Learnt = {
    refused: [],
    leastLimit: 1,
    room: 0,
    effort: USUAL_EFFORT,
    opensInReasoning: false,
  };
  #thinking: Promise<Thinking> | undefined;
  #lowering: Promise<void> | undefined;
  /** The effort changes the prompt's size. To keep counts comparable, it is fixed after a reply. */
  #hasAnswered = false;

  constructor(target: Target, ui: Ui) {
    this.#target = target;
    this.#ui = ui;
  }

  readonly chat = async (asked: ChatRequest): Promise<Reply> => {
    const { isDeclared, efforts } = await (this.#thinking ??= this.#askAboutThinking());
    await (isDeclared ? this.#lowerOnce(efforts, true) : this.#lowering);

    const answer = await this.#send(asked);
    const { reply, tried, isBlank } = answer;
    const wantsText = asked.maxTokens !== null;
    const isUnopened = answer.isUnopened || (wantsText && (await this.#wasReasoning(answer)));
    const hasReasoned =
      answer.hasReasoned || isUnopened || (!!isBlank && wantsText && efforts.length > 0);
    // Only models that can think are known to refuse temperature 0.
    const mayThink = hasReasoned || isBlank || tried.refused.includes("temperature");
    await (mayThink && !this.#hasAnswered ? this.#lowerOnce(efforts, hasReasoned) : this.#lowering);

    // If this reply taught us something that would have changed it, the request is made again.
    const { effort } = this.#learnt;
    if (effort !== tried.effort) {
      const level = effort.isOff ? "off" : "as low as it goes";
      if (wantsText || hasReasoned) this.#tell(`is asked again, with reasoning turned ${level}.`);
      return this.chat(asked);
    }
    if (hasReasoned) this.#change({ room: this.#learnt.room || REASONING_ROOM });
    if (isUnopened) this.#change({ opensInReasoning: true });
    const { room, opensInReasoning } = this.#learnt;
    const isOutdated = room > tried.room || opensInReasoning !== tried.opensInReasoning;
    if (isOutdated && (reply.cutBy || (answer.isInDoubt && wantsText && opensInReasoning))) {
      this.#tell(`thinks, so it is asked again with ${figure(room)} tokens for its reasoning.`);
      return this.chat(asked);
    }
    this.#hasAnswered = true;
    return reply;
  };

  /**
   * Reasoning with no opening tag looks like an answer until its closing tag, which a cut reply never
   * reaches. Unless an earlier reply has shown how the model writes, a trial question finds out.
   */
  async #wasReasoning({ reply, tried, hasReasoned, isInDoubt }: Answer): Promise<boolean> {
    const { effort } = tried;
    if (hasReasoned || !reply.text) return false;
    if (!this.#opensAt.has(effort) && !this.#learnt.opensInReasoning) {
      const trial = isInDoubt ? await this.#try(LONG_TRIAL, effort) : undefined;
      this.#opensAt.set(effort, !!trial?.isUnopened);
    }
    return !!isInDoubt && !!this.#opensAt.get(effort);
  }

  /** Gives undefined if the server refuses the trial. */
  #try(trial: ChatRequest, effort: Effort): Promise<Answer | void> {
    return this.#send(trial, { effort, room: 0 }).catch((error: unknown) => {
      if (!(error instanceof ModelError) || error.failure === "unavailable") throw error;
    });
  }

  async #askAboutThinking(): Promise<Thinking> {
    const thinking = await this.#target.protocol.thinking(this.#target.model);
    this.#change({ effort: thinking.usual ?? USUAL_EFFORT });
    return thinking;
  }

  /** Turns thinking as low as it goes. Requests that are under way together share one attempt. */
  #lowerOnce(efforts: Effort[], isThinker: boolean): Promise<void> {
    return (this.#lowering ??= this.#lower(efforts, isThinker).catch((error: unknown) => {
      // A chat outlives a server's restart, so its next message tries again.
      this.#lowering = undefined;
      throw error;
    }));
  }

  /**
   * A server may accept "off" for a model that thinks anyway, and then pass the reasoning off as
   * the reply. So "off" is believed only when a trial is answered at once.
   */
  async #lower(efforts: Effort[], isThinker: boolean): Promise<void> {
    for (const effort of efforts) {
      if (effort !== efforts.at(-1)) {
        const trial = await this.#try(TRIAL, effort);
        if (!trial || (effort.isOff && (trial.hasReasoned || trial.reply.cutBy))) continue;
      }
      return this.#change({ effort, room: isThinker && !effort.isOff ? REASONING_ROOM : 0 });
    }
  }

  /** One request, made again for as long as a refusal says how to mend it. */
  async #send(asked: ChatRequest, changes?: Partial<Learnt>): Promise<Answer> {
    const tried = { ...this.#learnt, ...changes };
    const isProbe = asked.maxTokens === null;
    const limit = Math.max(isProbe ? 1 : asked.maxTokens! + tried.room, tried.leastLimit);
    let adjustment: Adjustment | undefined;
    try {
      const answer = await this.#target.protocol.attempt(() =>
        askOnce(this.#target, asked, tried, limit),
      );
      adjustment = answer.reply.promptTokens === null ? adjustmentForCounts(tried) : undefined;
      if (!adjustment) return answer;
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      if (!isProbe && tried.room === 0 && OUT_OF_ROOM.test(error.message)) {
        const reply: Reply = {
          text: "",
          cutBy: "reply-limit",
          promptTokens: null,
          replyTokens: null,
        };
        return { reply, tried, hasReasoned: true };
      }
      adjustment = adjustmentFor({ error, tried, limit, isProbe });
      if (!adjustment) throw error;
    }
    this.#change(adjustment.change);
    if (adjustment.notice) this.#tell(adjustment.notice);
    return this.#send(asked, changes).catch((error: unknown) => {
      // A prompt that is too long by itself must not shrink the room of later ones.
      if (adjustment.change.room) this.#change({ room: tried.room });
      throw error;
    });
  }

  #change(changes: Partial<Learnt>): void {
    this.#learnt = { ...this.#learnt, ...changes };
  }

  /** Says a thing only once, though requests that are under way together may each discover it. */
  #tell(news: string): void {
    if (!this.#told.has(news)) this.#ui.notice(`${this.#target.model} ${news}`);
    this.#told.add(news);
  }
}
