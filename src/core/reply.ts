import * as z from "zod";
import { ModelError } from "./errors.ts";

/** null means that the server gave no count. */
const tokens = z.number().nullable();
const fields = z.record(z.string(), z.unknown());

/** What came back for one request. It has this one shape from the provider to the saved run. */
export const replySchema = z.object({
  /** The model's answer, or null when the prompt was only counted. */
  text: z.string().nullable(),
  /** What the model thought before it answered. It is saved, but never checked or sent again. */
  reasoning: z.string().optional(),
  /** The limit that ended the reply before the model had finished. */
  cutBy: z.enum(["reply-limit", "context-window"]).optional(),
  /** The server's own word for any other early ending, such as "content_filter". */
  stoppedBy: z.string().optional(),
  /** The whole prompt, with the parts that were read from a cache or written to one. */
  promptTokens: tokens,
  cachedTokens: tokens.optional(),
  cacheWriteTokens: tokens.optional(),
  /** All that the model wrote, its reasoning included. */
  replyTokens: tokens,
  /** The model refused temperature 0, so this was asked for without it. */
  withoutTemperature: z.boolean().optional(),
  durationMs: z.number().optional(),
  /** The request's fields other than its messages, and the response's other than its text. */
  request: fields.optional(),
  response: fields.optional(),
});

export type Reply = z.infer<typeof replySchema>;

/** Why a reply holds no text that can be used, if text was asked for and it does not. */
export function whyUnanswered(reply: Reply): ModelError | undefined {
  const { text, reasoning, cutBy, stoppedBy } = reply;
  if (text === null || (text !== "" && !stoppedBy)) return undefined;
  if (stoppedBy) return new ModelError("unanswered", `the server stopped the reply (${stoppedBy})`);
  const doing = reasoning ? "the model was still thinking" : "the model had written nothing";
  if (cutBy === "context-window") return new ModelError("overflow", `it was full, and ${doing}`);
  const cause = cutBy
    ? `${doing} at the reply limit. Raise --max-reply`
    : `the model ${reasoning ? "thought, and then " : ""}wrote an empty reply`;
  return new ModelError("unanswered", cause);
}
