// A saved run is a JSON Lines file: a header, and then one entry on each line. It holds
// observations only, and every total is derived from them.
import * as z from "zod";
import { FAILURES } from "../errors.ts";
import { ROLES } from "../message.ts";
import { serverSchema } from "../model.ts";
import { replySchema } from "../reply.ts";
import { messageSchema, overridesSchema, scenarioSchema, scenarioTurn } from "../scenario.ts";

export const FORMAT_VERSION = 2;

const index = z.int().nonnegative();

const settings = z.object({
  numCtx: z.number(),
  maxReply: z.number(),
  /** null means that the service chose its own. */
  temperature: z.literal(0).nullable(),
  replay: z.boolean(),
  repeat: z.int().positive().max(10_000),
});

export const headerSchema = z.object({
  formatVersion: z.number(),
  kind: z.enum(["experiment", "chat", "watch"]),
  name: z.string(),
  startedAt: z.string(),
  modes: z.array(z.string()).min(1),
  /** Lets `compare` tell system texts apart without reading each run whole. */
  systemHash: z.string(),
  server: serverSchema,
  settings,
  /** What the command line changed in the scenario, so that it can be read the same way again. */
  overrides: overridesSchema.optional(),
});

/** A request for the conversation's next reply. `numbering.ts` explains `fresh` and `sent`. */
const replyRequest = z.object({
  purpose: z.literal("reply"),
  system: z.string(),
  fresh: z.array(z.union([index, messageSchema])),
  sent: z.array(z.tuple([index, index])),
  /** Missing when the request failed. */
  reply: replySchema.optional(),
});

const summaryRequest = z.object({
  purpose: z.literal("summary"),
  /** How many messages the summary stands for, and their hash. */
  covers: z.object({ messages: index, hash: z.string() }),
  reply: replySchema,
});

export const turnSchema = z.object({
  /** In the order in which they were made. There are none if the mode failed at once. */
  requests: z.array(z.discriminatedUnion("purpose", [replyRequest, summaryRequest])),
  /** What the history took when there was neither a model's reply nor a `reply` line. */
  standIn: z.string().optional(),
  /** Why the turn got no answer. Such a turn adds nothing to the history. */
  error: z.object({ failure: z.enum([...FAILURES, "mode"]), message: z.string() }).optional(),
  /** A chat has no script: each turn says what was typed, and under which mode. */
  typed: z.object({ user: z.string(), mode: z.string() }).optional(),
});

/** One request of a watched program. Its turns are not saved, but rebuilt from these. */
const heard = z.object({
  type: z.literal("heard"),
  fresh: z.array(messageSchema),
  sent: replyRequest.shape.sent,
  /** The scenario's line that it asked, with that line's checks. */
  line: scenarioTurn
    .pick({ session: true, recall: true, expect: true })
    .extend({ number: index })
    .optional(),
  /** Whom the program said that it was asking for. */
  user: z.string().optional(),
  /** What it sent besides text. */
  extras: z.array(z.string()).optional(),
  /** If the answer came with no count, a later `count` entry with this hash may give one. */
  hash: z.string().optional(),
  /** A request has either a reply or an error. */
  reply: replySchema.optional(),
  error: z.string().optional(),
});

const quirk = z.enum(["refuses-opening-reply", "counts-uncached-only"]);
const status = z.enum(["complete", "failed"]);

export const entrySchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("scenario"), scenario: scenarioSchema }),
  turnSchema.extend({ type: z.literal("turn"), play: index, turn: index }),
  heard,
  // `sizes.ts` explains these. A size is null when its probe got no count.
  z.object({
    type: z.literal("size"),
    role: z.enum([...ROLES, "ending"]),
    content: z.string(),
    tokens: z.number().nullable(),
  }),
  // The count of a whole prompt, by its hash, where the sizes of its messages would not add up.
  z.object({ type: z.literal("count"), hash: z.string(), tokens: z.number() }),
  z.object({ type: z.literal("quirk"), quirk }),
  // The lines after it are in the format of the program that resumed the run.
  z.object({ type: z.literal("resume"), formatVersion: z.number().optional() }),
  z.object({ type: z.literal("end"), status }),
]);

export type Header = z.infer<typeof headerSchema>;
export type Entry = z.infer<typeof entrySchema>;
export type Settings = z.infer<typeof settings>;
export type ReplyRequest = z.infer<typeof replyRequest>;
export type SummaryRequest = z.infer<typeof summaryRequest>;
export type TurnRecord = z.infer<typeof turnSchema>;
export type Heard = z.infer<typeof heard>;
export type Quirk = z.infer<typeof quirk>;
export type Status = z.infer<typeof status> | "unfinished";
