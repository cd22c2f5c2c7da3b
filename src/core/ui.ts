/** How work that is under way talks to the person. The questions are there only on a terminal. */
export interface Ui {
  notice(text: string): void;
  progress(text: string): void;
  choose?(question: string, choices: { name: string; value: string }[]): Promise<string>;
  askSecret?(question: string): Promise<string>;
}

export interface Context {
  ui: Ui;
  /** Aborted when the person wants the work to stop. */
  signal: AbortSignal;
}
