/** Tells the person something that is not a result. */
export type Notify = (text: string) => void;

/** How work that is under way talks to the person. The questions are there only on a terminal. */
export interface Ui {
  notice: Notify;
  progress(text: string): void;
  choose?(question: string, choices: { name: string; value: string }[]): Promise<string>;
  askSecret?(question: string): Promise<string>;
}

export interface Context {
  ui: Ui;
  /** Aborted when the person wants the work to stop. */
  signal: AbortSignal;
}
