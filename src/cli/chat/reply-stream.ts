import stringWidth from "string-width";
import { endsWithClosingTag, splitReasoning } from "../../providers/reasoning.ts";
import { showCell } from "../../report/formats/cells.ts";

const LABEL = "Model: ";
/**
 * The last word is held back, since it may yet outgrow its line, or turn out to be a tag like
 * <think>.
 */
const LAST_WORD = /\S{1,30}$/u;

/** Shows one reply as it arrives: wrapped at spaces, with no thinking and no terminal escapes. */
export class ReplyStream {
  readonly #write: (text: string) => void;
  readonly #columns: number;
  #received = "";
  #shown = "";
  #column = LABEL.length;

  constructor(write: (text: string) => void, columns: number) {
    this.#write = write;
    this.#columns = columns;
    write(LABEL);
  }

  add(piece: string): void {
    this.#received += piece;
    // What follows a closing tag tells whether it ended reasoning, or was only mentioned.
    if (endsWithClosingTag(this.#received)) return;
    this.#showUpTo(this.#answer(false).replace(LAST_WORD, "").trimEnd());
  }

  /** Shows the rest, then a note such as "[cut by the reply limit]". */
  end(note?: string): void {
    this.#showUpTo(this.#answer(!note));
    if (note) this.#print(this.#shown ? ` ${note}` : note);
    this.#write("\n");
  }

  /** The answer so far. If what was shown turns out to be reasoning, the reply starts afresh. */
  #answer(hasEnded: boolean): string {
    const answer = splitReasoning(this.#received, hasEnded).text;
    // Only a closing tag with no opening one can take back what was shown.
    if (!answer.startsWith(this.#shown)) {
      this.#print(" [reasoning, not resent]");
      this.#write(`\n${LABEL}`);
      this.#shown = "";
      this.#column = LABEL.length;
    }
    return answer;
  }

  #showUpTo(text: string): void {
    if (text.length <= this.#shown.length) return;
    this.#print(showCell(text.slice(this.#shown.length)));
    this.#shown = text;
  }

  #print(text: string): void {
    for (const [word] of text.matchAll(/\n|[^\S\n]*\S+/g)) {
      const isPastEdge = this.#column + stringWidth(word) > this.#columns;
      const breaks = word === "\n" || (isPastEdge && word.startsWith(" "));
      const rest = breaks ? word.trimStart() : word;
      this.#write(breaks ? `\n${rest}` : rest);
      this.#column = (breaks ? 0 : this.#column) + stringWidth(rest);
    }
  }
}
