import type { Ui } from "../../core/ui.ts";
import { visible } from "../../report/formats/cells.ts";
import { writeBlocks } from "../../report/formats/terminal.ts";
import type { Screen } from "../../report/formats/terminal.ts";
import { wrap } from "../../report/formats/wrap.ts";
import type { Block } from "../../report/report.ts";
import type { TerminalUi } from "../terminal-ui.ts";
import { PROMPT } from "./input.ts";
import { ReplyStream } from "./reply-stream.ts";

/** The conversation goes to stdout, and everything else to stderr. */
export class ChatScreen {
  /**
   * A notice in the middle of a reply means that the request is being retried, so it ends that
   * reply.
   */
  readonly ui: Ui;
  readonly #screen: Screen;
  readonly #terminal: TerminalUi;
  #reply: ReplyStream | undefined;

  constructor(screen: Screen, terminal: TerminalUi) {
    this.#screen = screen;
    this.#terminal = terminal;
    this.ui = {
      ...terminal,
      notice: (text) => {
        this.endReply("[not answered]");
        terminal.notice(text);
      },
    };
  }

  /** A notice in whole sentences, wrapped to fit. */
  tell(text: string): void {
    this.ui.notice(process.stderr.isTTY ? wrap(visible(text), this.#screen.columns) : text);
  }

  echo(line: string): void {
    this.#write(`${PROMPT}${visible(line)}\n`);
  }

  show(blocks: Block[]): void {
    this.#write(`${writeBlocks(blocks, this.#screen)}\n`);
  }

  endTurn(): void {
    this.#write("\n");
  }

  startReply(): ReplyStream {
    const columns = process.stdout.isTTY ? this.#screen.columns : Infinity;
    return (this.#reply ??= new ReplyStream(this.#write, columns));
  }

  readonly addToReply = (piece: string): void => this.startReply().add(piece);

  endReply(note: string | undefined): void {
    this.#reply?.end(note);
    this.#reply = undefined;
  }

  readonly #write = (text: string): void => {
    this.#terminal.endProgress();
    process.stdout.write(text);
  };
}
