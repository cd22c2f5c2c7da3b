// What `watch` prints while it listens: where to point a program, and a row for each request.
import { total } from "../analysis/result.ts";
import { count, figure } from "../core/words.ts";
import type { Backend } from "../node/watch/backend.ts";
import type { Recording } from "../node/watch/recording.ts";
import { showCell, visible } from "../report/formats/cells.ts";

export class WatchScreen {
  readonly #stream: NodeJS.WriteStream;
  #requests = 0;
  #totalTokens: number | null = 0;
  /** Whether the program's own output has left a line unfinished. */
  #isMidLine = false;

  /**
   * If the report is not a table, or goes to a file, these rows go to stderr to keep out of its
   * way.
   */
  constructor(recording: Recording, ownsStdout: boolean) {
    this.#stream = ownsStdout ? process.stdout : process.stderr;
    recording.on("failed", (problem) => this.#row(`Failed: ${problem}`));
    recording.on("answered", ({ length }, { promptTokens }) => {
      this.#totalTokens = total([this.#totalTokens, promptTokens]);
      const cells = [
        `Request ${figure(++this.#requests).padStart(2)}`,
        count(length, "message").padStart(12),
        `${showCell(promptTokens).padStart(6)} prompt tokens`,
        `${showCell(this.#totalTokens).padStart(7)} in all`,
      ];
      this.#row(cells.join("  "));
    });
  }

  greet(url: string, server: Backend["server"], waitsForPerson: boolean): void {
    const answers = server.url
      ? `Requests go on to ${server.url}`
      : "No model: replies are scripted";
    this.#row(`Watching at ${url}  ${answers}`);
    if (!waitsForPerson) return;
    this.#row(
      `Give your program that address in place of Ollama's, or ${url}/v1\nin place of OpenAI's. Press Ctrl-C for the report.`,
    );
  }

  readonly passOn = (text: string): void => {
    this.#stream.write(visible(text));
    this.#isMidLine = !text.endsWith("\n");
  };

  endRows(): void {
    this.#row("");
  }

  #row(text: string): void {
    this.#stream.write(`${this.#isMidLine ? "\n" : ""}${visible(text)}\n`);
    this.#isMidLine = false;
  }
}
