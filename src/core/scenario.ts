import * as z from "zod";
import { UsageError } from "./errors.ts";
import { ROLES } from "./message.ts";
import { toolCallSchema, toolSchema } from "./tools.ts";

export const messageSchema = z
  .object({
    role: z.enum(ROLES),
    content: z.string(),
    name: z.string().optional(),
    tool_calls: z.array(toolCallSchema).readonly().optional(),
    tool_call_id: z.string().optional(),
  })
  .readonly();

/** One thing to look for in a text: any of these spellings will do. */
const alternatives = z.array(z.string());

/** A turn is one request for a reply: what arrived before it, and what came back. */
export const scenarioTurn = z.object({
  /** The user message that is being answered. A step repeats that of the turn before it. */
  user: z.string(),
  /** The `name` of that message, and of the reply, if a log has them. */
  userName: z.string().optional(),
  replyName: z.string().optional(),
  /** A step carries on the exchange that is open, so only its `after` is new. */
  isStep: z.boolean().optional(),
  /** What arrived ahead of `user`. Tool results at its start end the exchange before. */
  before: z.array(messageSchema).optional(),
  /** What arrived last: a step's tool results, or a system message that follows `user`. */
  after: z.array(messageSchema).optional(),
  /** An ask is put alone to the finished history. Asks come last, and are counted apart. */
  isAsk: z.boolean().optional(),
  /** Only a watched program has these: a turn's own system text, and a turn that is not stored. */
  system: z.string().optional(),
  isAside: z.boolean().optional(),
  session: z.string().optional(),
  reply: z.string().optional(),
  /** The tools that the reply calls. Their results arrive with the next turn. */
  calls: z.array(toolCallSchema).optional(),
  /** When the request was made, in milliseconds since 1970, if a log says. */
  timeMs: z.number().optional(),
  recall: z.array(alternatives).optional(),
  /** The turns that hold the answer, from 1. */
  evidence: z.array(z.int().positive()).optional(),
  group: z.string().optional(),
  expect: z
    .object({
      contains: z.array(alternatives).optional(),
      excludes: z.array(alternatives).optional(),
      maxWords: z.number().optional(),
    })
    .optional(),
});

/** A scenario as it is played and saved: shorthands written out, and `{name}` filled in. */
export const scenarioSchema = z.object({
  name: z.string(),
  title: z.string(),
  about: z.string().optional(),
  system: z.string(),
  /** The messages that `system` was joined from, if a log has several, or one with a name. */
  systemParts: z.array(messageSchema).min(1).optional(),
  facts: z.string(),
  modes: z.array(z.string()),
  maxReply: z.number().optional(),
  /** Offered with every request. It is never an empty list. */
  tools: z.array(toolSchema).optional(),
  /** What the assistant said before the user spoke. Every session's history opens with it. */
  greeting: z.array(messageSchema).optional(),
  /** Only a log has this: how many images and the like it holds, which have no text to count. */
  uncounted: z.record(z.string(), z.number()).optional(),
  turns: z.array(scenarioTurn),
});

/** What the command line may change in a scenario. */
export const overridesSchema = z.object({
  system: z.string().optional(),
  facts: z.string().optional(),
  vars: z.record(z.string(), z.string()).optional(),
  /** Play only the first N turns. */
  turns: z.int().nonnegative().optional(),
});

export type Overrides = z.infer<typeof overridesSchema>;
export type Scenario = z.infer<typeof scenarioSchema>;
export type Turn = z.infer<typeof scenarioTurn>;

/** 30 tokens on Llama 3: what the history takes when there is no model and no `reply` line. */
export const STAND_IN = Array(30).fill("reply").join(" ");

/** The modes that are played when a scenario lists none. */
export function usualModes(facts: string): string[] {
  return ["none", "all", "last4", ...(facts ? ["last4+facts"] : [])];
}

/** A text as one line, which is all that a program's prompt takes. */
export function asTyped(text: string): string {
  return text.trim().replace(/\s*[\r\n]\s*/g, " ");
}

export function isStored({ isAside, isAsk }: Turn): boolean {
  return !isAside && !isAsk;
}

/** The turns of the conversation itself. */
export function withoutAsks(turns: readonly Turn[]): Turn[] {
  return turns.filter(({ isAsk }) => !isAsk);
}

/**
 * Reduces a scenario to user lines and their replies, with its asks as the last turns. `player`
 * names the command that can play no more than that, for the error.
 */
export function asPlainChat(scenario: Scenario, player: string): Scenario {
  const { name, tools, greeting, turns } = scenario;
  if (tools || greeting || turns.some((turn) => turn.calls ?? turn.before ?? turn.after)) {
    throw new UsageError(
      `${player} takes one user message and one reply for each turn, and ${name} has tools or ` +
        "other messages. Name another scenario.",
    );
  }
  const plainTurn = scenarioTurn.omit({ isAsk: true, evidence: true, group: true });
  return { ...scenario, turns: turns.map((turn) => plainTurn.parse(turn)) };
}

/** Whether the turn depends on facts from earlier, so that a mode can be judged on sending them. */
export function needsFacts({ recall, evidence }: Turn): boolean {
  return recall !== undefined || evidence !== undefined;
}

/** Whether there is something to look for in the reply. */
export function hasCheck({ recall, expect }: Turn): boolean {
  return recall !== undefined || expect !== undefined;
}

/** The numbers of the turns that have no `reply` line, though a later turn could resend one. */
export function unscriptedTurns({ turns }: Scenario): number[] {
  const lastOfSession = new Map(turns.map(({ session }, index) => [session, index]));
  return turns.flatMap((turn, index) =>
    lacksReply(turn) && lastOfSession.get(turn.session) !== index ? [index + 1] : [],
  );
}

/** Whether the history takes a reply for this turn that the scenario does not give. */
export function lacksReply({ reply, calls, isAsk }: Turn): boolean {
  return reply === undefined && !calls && !isAsk;
}

/** All of a scenario that decides what is played and checked, as a text that can be compared. */
export function scriptOf(scenario: Scenario): string {
  // Parsing puts the keys in one order, whatever made the scenario.
  const { system, systemParts, facts, turns, maxReply, tools, greeting } =
    scenarioSchema.parse(scenario);
  return JSON.stringify([
    systemParts ?? system,
    comparableFacts(facts),
    turns,
    maxReply,
    tools,
    greeting,
  ]);
}

const RAVIS_FACTS = /^This user is named (\w+), and runs the (\w+) office network\.$/;

/**
 * Ravi's facts have two wordings, and saved runs, lab folders and submissions may hold either.
 * Both have the same size and give the same key, so they are compared and hashed as one.
 */
export function comparableFacts(facts: string): string {
  return facts.replace(RAVIS_FACTS, "You are talking to $1, who runs the $2 office network.");
}

export function usesTools({ tools, turns }: Scenario): boolean {
  return !!tools || turns.some(({ calls }) => calls);
}
