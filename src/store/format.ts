// A saved run is a JSON Lines file. It holds observations only; every total is derived from them.
import * as z from "zod";
import { scenarioSchema } from "../scenario/scenario.ts";

export const FORMAT_VERSION = 1;
export const PROVIDERS = ["ollama", "ollama-cloud", "openai", "anthropic", "scripted"] as const;

const index = z.int().nonnegative();
/** null means that the server gave no count. */
const tokens = z.number().nullable();
const role = z.enum(["system", "user", "assistant"]);
const json = z.record(z.string(), z.unknown());

const server = z.object({
  provider: z.enum(PROVIDERS),
  model: z.string(),
  url: z.string().nullable(),
  version: z.string().nullable(),
  digest: z.string().nullable(),
});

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
  kind: z.enum(["experiment", "chat"]),
  name: z.string(),
  startedAt: z.string(),
  modes: z.array(z.string()),
  /** Lets `compare` tell system texts apart without reading each run whole. */
  systemHash: z.string(),
  server,
  settings,
  /** What the command line changed in the scenario, so that --resume can read it the same way. */
  overrides: z
    .object({
      system: z.string(),
      facts: z.string(),
      vars: z.record(z.string(), z.string()),
      turns: index,
    })
    .partial()
    .optional(),
});

/** Stored messages `from` up to but not including `to`, or a message that a mode made up. */
const span = z.union([
  z.tuple([index, index]),
  z.tuple([index, index, z.literal(2)]),
  z.object({ role, content: z.string() }),
]);

const summary = z.object({
  /** How many messages it covers, and their hash. */
  messages: index,
  hash: z.string(),
  text: z.string(),
  cut: z.boolean().optional(),
  promptTokens: tokens,
  replyTokens: tokens,
});

const turn = z.object({
  /** The system text that was sent. */
  system: z.string(),
  sent: z.array(span),
  /** The model's final answer, or null when no model was asked to write one. */
  reply: z.string().nullable(),
  /** What the history took when there was neither a model's reply nor a `reply` line. */
  standIn: z.string().optional(),
  promptTokens: tokens,
  cachedTokens: tokens.optional(),
  replyTokens: tokens,
  durationMs: z.number().nullable(),
  /** The reply was stopped by the length limit. */
  cut: z.boolean().optional(),
  summaries: z.array(summary).optional(),
  /** The request's fields other than its messages, and the response's other than its text. */
  request: json.optional(),
  response: json.optional(),
  error: z
    .object({
      failure: z.enum(["overflow", "refused", "broken", "unavailable", "mode"]),
      message: z.string(),
    })
    .optional(),
  /** A chat has no script: each turn says what was typed, and under which mode. */
  typed: z.object({ user: z.string(), mode: z.string() }).optional(),
});

const quirk = z.enum(["refuses-opening-reply", "counts-uncached-only"]);
const status = z.enum(["complete", "failed"]);

/** Every line after the header. */
export const entrySchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("scenario"), scenario: scenarioSchema }),
  // `system` and `request` are left out while they are the same as on the play's previous turn.
  turn.partial({ system: true }).extend({ type: z.literal("turn"), play: index, turn: index }),
  z.object({ type: z.literal("size"), role, content: z.string(), tokens }),
  z.object({ type: z.literal("quirk"), quirk }),
  z.object({ type: z.literal("resume") }),
  z.object({ type: z.literal("end"), status }),
]);

export type Header = z.infer<typeof headerSchema>;
export type Entry = z.infer<typeof entrySchema>;
export type Server = z.infer<typeof server>;
export type Provider = Server["provider"];
export type Settings = z.infer<typeof settings>;
export type Span = z.infer<typeof span>;
export type SummaryRecord = z.infer<typeof summary>;
export type TurnRecord = z.infer<typeof turn>;
export type Quirk = z.infer<typeof quirk>;
export type Status = z.infer<typeof status> | "unfinished";
