// Collects one reply as it arrives, and keeps its reasoning apart from its answer.
import { ModelError } from "../core/errors.ts";
import type { Piece } from "./protocol.ts";
import { splitReasoning } from "./reasoning.ts";
import type { Split } from "./reasoning.ts";

export interface ReplyRules {
  /** The limit that the server was given. */
  limit: number;
  /** Whether an answer is short enough. It is set when the server's limit is not the answer's. */
  fits?(answer: string): boolean;
  /** Whether this model's replies are known to begin with reasoning that has no opening tag. */
  opensInReasoning: boolean;
  onText?(text: string): void;
}

export interface Written extends Split {
  /** The part of the answer that did not fit. */
  pastLimit: string;
}

export class IncomingReply {
  readonly #rules: ReplyRules;
  #piecesLeft: number;
  #reasoning = "";
  #content = "";
  /** The start of the content, as far as it fits and has been passed on. */
  #kept = "";
  #isFull = false;

  constructor(rules: ReplyRules) {
    this.#rules = rules;
    // A piece is about a token. The margin is for servers that split finer.
    this.#piecesLeft = 10 * rules.limit + 500;
  }

  readonly write = ({ text, reasoning }: Piece): void => {
    // A server that ignores the limit is never silent, so no timeout would stop it.
    if (--this.#piecesLeft < 0) {
      const problem = "the server wrote on far past the reply limit";
      throw new ModelError("broken", `${problem}. Check that it honours one`);
    }
    this.#reasoning += reasoning;
    this.#content += text;
    if (!this.#rules.opensInReasoning) this.#keep(text);
  };

  finish(hasEnded: boolean): Written {
    const { opensInReasoning } = this.#rules;
    const leaked = splitReasoning(this.#content, hasEnded, opensInReasoning && !this.#reasoning);
    // Such a model's reply was held back, and only its answer is passed on.
    if (opensInReasoning) this.#keep((this.#content = leaked.text));
    return {
      ...leaked,
      text: splitReasoning(this.#kept, hasEnded).text,
      reasoning: [this.#reasoning.trim(), leaked.reasoning].filter(Boolean).join("\n\n"),
      pastLimit: this.#content.slice(this.#kept.length),
    };
  }

  #keep(text: string): void {
    if (this.#isFull) return;
    const { fits, onText } = this.#rules;
    let words: string[] = text.match(/\s*\S{1,20}|\s+/gu) ?? [];
    const answer = (): string => splitReasoning(this.#kept + words.join(""), false).text;
    while (words.length > 0 && fits?.(answer()) === false) {
      // A piece can be a whole reply, so a long one loses several words at a time.
      words = words.slice(0, Math.floor(words.length * 0.98));
      this.#isFull = true;
    }
    this.#kept += words.join("");
    if (words.length > 0) onText?.(words.join(""));
  }
}
