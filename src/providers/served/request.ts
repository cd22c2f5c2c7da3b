// Reads a chat request that a user's program has sent, in Ollama's form or in OpenAI's.
import * as z from "zod";
// As z.core.toDotPath, it would bring all of zod's translations into every bundle.
import { toDotPath } from "zod/v4/core";
import { messageOf, UsageError } from "../../core/errors.ts";
import { message } from "../../core/message.ts";
import type { Message, Role } from "../../core/message.ts";
import { excerpt } from "../../core/words.ts";
import { pieceOf } from "../protocol.ts";

export type Dialect = "ollama" | "openai";

export const CHAT_PATHS: Record<Dialect, string> = {
  ollama: "/api/chat",
  openai: "/v1/chat/completions",
};

/** A tool's result stands where a question would, since it is what the model is to answer. */
const ROLES = new Map<string, Role>(
  Object.entries({
    system: "system",
    developer: "system",
    user: "user",
    tool: "user",
    function: "user",
    assistant: "assistant",
  }),
);

const sentMessage = z.looseObject(
  {
    role: z.string('must be "system", "user" or "assistant"').toLowerCase(),
    content: z.union([z.string(), z.array(z.looseObject({}))], "must be a text").nullish(),
  },
  'must be like {"role": "user", "content": "Hello"}',
);
const bodySchema = z.looseObject(
  {
    model: z.string("must be a model's name"),
    messages: z.array(sentMessage, "must be a list of messages").default([]),
  },
  "must be an object with a model and messages",
);

export type Body = z.infer<typeof bodySchema>;

export interface ProgramRequest {
  dialect: Dialect;
  body: Body;
  messages: Message[];
  /** What it sends besides text. */
  extras: string[];
  isStreamed: boolean;
}

export function readRequest(dialect: Dialect, text: string): ProgramRequest {
  const { data: body, error } = bodySchema.safeParse(jsonOf(text));
  if (error) {
    const { path, message: problem } = error.issues[0]!;
    throw new UsageError(`${toDotPath(path) || "The body"} ${problem}.`);
  }
  const oddRole = body.messages.find(({ role }) => !ROLES.has(role))?.role;
  const extras = [
    (isFilled(body.tools) || body.messages.some(isToolStep)) && "tools",
    body.messages.some(hasMedia) && "media",
    oddRole !== undefined && `the role "${excerpt(oddRole, 20)}"`,
  ];
  return {
    dialect,
    body,
    messages: body.messages.map((sent) => message(ROLES.get(sent.role) ?? "user", textOf(sent))),
    extras: extras.filter((extra) => extra !== false),
    // Ollama streams unless it is told not to, and OpenAI only when it is told to.
    isStreamed: dialect === "ollama" ? body.stream !== false : body.stream === true,
  };
}

/** A message's words. A call of a tool often has none, and is then known by the tool's name. */
export function textOf(sent: unknown): string {
  const calls: unknown[] = [Object(sent).tool_calls ?? []].flat();
  const names = calls.flatMap((call) => Object(call).function?.name || []);
  return pieceOf(sent).text + names.map((name) => `[calls ${name}]`).join("");
}

function jsonOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new UsageError(`The body is not JSON (${messageOf(error)}).`);
  }
}

function isFilled(list: unknown): boolean {
  return Array.isArray(list) && list.length > 0;
}

function isToolStep({ role, tool_calls }: Body["messages"][number]): boolean {
  return role === "tool" || role === "function" || isFilled(tool_calls);
}

function hasMedia({ images, content }: Body["messages"][number]): boolean {
  return (
    isFilled(images) || (Array.isArray(content) && content.some(({ type }) => type !== "text"))
  );
}
