// What the page and the server of `ui` say to each other.
import * as z from "zod";
import { LIMITS } from "../../core/limits.ts";
import type { Entry } from "../../core/run/format.ts";
import type { CarriedRun } from "./data.ts";

/** All that the page can choose from. It names nothing that is not in these lists. */
export interface Home {
  /** The model that answers, or null when prompts can only be counted. */
  model: string | null;
  /** How to get a model, or that requests may cost money. */
  note?: string;
  scenarios: { name: string; title: string; modes: string[] }[];
  runs: { name: string; about: string }[];
  /** The scenario that `ui` was started with. */
  chosen?: string;
}

export const playOrder = z.strictObject({
  scenario: z.string(),
  modes: z.array(z.string()).max(50),
});

export const chatOrder = z.strictObject({
  /** The saved chat to carry on. Without one, a new chat starts. */
  chat: z.string().optional(),
  mode: z.string(),
  text: z.string().trim().min(1).max(LIMITS.messageCharacters),
});

export type PlayOrder = z.infer<typeof playOrder>;
export type ChatOrder = z.infer<typeof chatOrder>;

/** The answer to an order is a stream of these, one on each line. It always ends with `ended`. */
export type Happening =
  | { type: "opened"; run: CarriedRun; recorded?: CarriedRun }
  | { type: "added"; entry: Entry }
  | { type: "wrote"; text: string }
  | { type: "notice" | "progress"; text: string }
  | { type: "ended"; problem?: string };
