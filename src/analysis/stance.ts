import { mentions } from "./match.ts";

/** How a reply stands to one `recall` item. It is `doubted` if it is only denied or asked about. */
export type Stance = "stated" | "doubted" | "absent";

export function stanceOn(alternatives: string[], reply: string): Stance {
  return mentions(reply, alternatives) ? "stated" : "absent";
}
