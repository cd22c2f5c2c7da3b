/** Counts tokens with no model and no server. */
export interface Counter {
  count(text: string): number;
  /** The text of each token. One that holds only the start of a character has none. */
  split(text: string): string[];
}
