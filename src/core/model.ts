// All that the engine knows of a model: one request in, one reply out, and nothing remembered.
import * as z from "zod";
import { ModelError } from "./errors.ts";
import type { Message } from "./message.ts";
import type { Reply } from "./reply.ts";
import type { Tool } from "./tools.ts";
import { figure } from "./words.ts";

/** A model says what it can do, so that no other code has to know a provider by its name. */
const capabilitiesSchema = z.object({
  /** False when no model runs, and prompts are only counted. */
  writesReplies: z.boolean(),
  /** Whether --num-ctx sets its context window. */
  takesNumCtx: z.boolean(),
  /** Whether the system text is a field of the request, and not one of its messages. */
  takesSystemApart: z.boolean(),
  /** What the server calls its count of a prompt's tokens. */
  countName: z.string(),
});

export const serverSchema = z.object({
  provider: z.string(),
  model: z.string(),
  url: z.string().nullable(),
  version: z.string().nullable(),
  digest: z.string().nullable(),
  /** What counted when no model ran: "llama3", "o200k", or a folder's name followed by "/". */
  tokenizer: z.string().optional(),
  ...capabilitiesSchema.shape,
});

export type Capabilities = z.infer<typeof capabilitiesSchema>;
export type Server = z.infer<typeof serverSchema>;

/** The tokenizer that counted the prompts, or undefined if a server did. */
export function tokenizerIn({ writesReplies, tokenizer = "llama3" }: Server): string | undefined {
  return writesReplies ? undefined : tokenizer;
}

export interface ChatRequest {
  messages: Message[];
  tools?: readonly Tool[];
  /** The scenario's, for a model that takes several system messages. */
  systemParts?: readonly Message[];
  /** The most tokens that the answer may have, reasoning apart. null only has the prompt counted. */
  maxTokens: number | null;
  /** Receives the reply piece by piece, with any reasoning that the server left in it. */
  onText?(text: string): void;
}

export interface ChatModel {
  server: Server;
  /** A failure is a ModelError. */
  chat(request: ChatRequest): Promise<Reply>;
  /**
   * Only a model whose tokenizer is at hand has this. Any other's sizes take requests to measure.
   * A system message's size includes the template's fixed part, and the definitions of `tools`.
   */
  size?(message: Message, tools?: readonly Tool[], systemParts?: readonly Message[]): number;
}

export function refuseOverflow(promptTokens: number, numCtx: number): void {
  if (promptTokens <= numCtx) return;
  throw new ModelError("overflow", `the prompt has ${figure(promptTokens)} tokens`);
}
