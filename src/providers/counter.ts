/** Counts tokens with no model and no server. */
export interface Counter {
  count(text: string): number;
}
