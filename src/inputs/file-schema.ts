// What a scenario file may hold. The YAML is read with every value as text, so that 007, 3.10 and
// "no" stay as typed; the few numbers are converted here.
import * as z from "zod";
import { messageOf } from "../core/errors.ts";
import { LIMITS } from "../core/limits.ts";
import { figure } from "../core/words.ts";
import { isModeFile, parseMode } from "../modes/names.ts";
import type { FileShape } from "./validate.ts";

const anyText = z
  .string({ error: "should be text" })
  .trim()
  .max(LIMITS.messageCharacters, `is over ${figure(LIMITS.messageCharacters)} characters long`);
export const text = anyText.min(1, "is empty. Fill it in, or remove it");

const notWhole = "should be a whole number above 0";
export const wholeNumber = z.coerce.number(notWhole).int(notWhole).positive(notWhole);

export function listOf<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> {
  const list = z.array(item).min(1, "is an empty list. Fill it in, or remove it");
  return z
    .preprocess((value) => (Array.isArray(value) ? value : [value]), list)
    .meta({ orOne: true });
}

const items = listOf(listOf(text));

const expectSchema = z.strictObject(
  {
    contains: items.optional().describe("The reply must hold each of these."),
    excludes: items.optional().describe("The reply must hold none of these."),
    maxWords: wholeNumber.optional().describe("The most words that the reply may have."),
  },
  "should hold contains, excludes or maxWords",
);

function json(description: string): z.ZodOptional<z.ZodString> {
  const isObject = (typed: string): boolean => {
    try {
      return Object.getPrototypeOf(JSON.parse(typed)) === Object.prototype;
    } catch {
      return false;
    }
  };
  return text
    .refine(isObject, `should be a JSON object in single quotes, like '{"order": 4471}'`)
    .optional()
    .describe(description);
}

const toolSchema = z.strictObject(
  {
    name: text,
    description: anyText.optional(),
    parameters: json("A JSON Schema of its arguments, as text."),
  },
  'should hold "name:"',
);

const callSchema = z.strictObject(
  { name: text.describe("The tool."), arguments: json("JSON, as text.") },
  'should hold "name:"',
);

const turnSchema = z.strictObject(
  {
    user: text.optional().describe("What the user says. A turn with results needs none."),
    session: text.optional().describe("Each session has a history of its own."),
    reply: text.optional().describe("The stand-in reply, for the scripted provider and --replay."),
    before: listOf(text).optional().describe("What else the user said, just before."),
    systemNote: text.optional().describe("A system message in mid-chat."),
    calls: listOf(callSchema).optional().describe("The tools that the reply calls."),
    results: listOf(anyText).optional().describe("What each call of the turn before gave."),
    evidence: listOf(wholeNumber).optional().describe("The turns that hold the answer, from 1."),
    group: text.optional().describe("Results are also given by group."),
    recall: items
      .optional()
      .describe("Facts said earlier that must come back. An inner list gives alternatives."),
    expect: expectSchema
      .refine((checks) => Object.keys(checks).length > 0, "is empty. Fill it in, or remove it")
      .optional(),
  },
  'should be a line of text, or hold "user:". If it is text, put it in quotes',
);

const askSchema = z.strictObject(
  {
    ...turnSchema.pick({
      session: true,
      reply: true,
      recall: true,
      expect: true,
      evidence: true,
      group: true,
    }).shape,
    user: text.describe("The question."),
  },
  'should be a line of text, or hold "user:". If it is text, put it in quotes',
);

/** A list in which a bare line of text stands for `user:` and that text. */
function linesOr<Item extends z.ZodType>(item: Item, noun: string): z.ZodType<z.output<Item>[]> {
  return z
    .array(
      z
        .preprocess((turn) => (typeof turn === "string" ? { user: turn } : turn), item)
        .meta({ orText: true }),
      `should be a list, with "- " before each ${noun}`,
    )
    .min(1, `is an empty list. Add ${noun === "ask" ? "an" : "a"} ${noun}`)
    .max(LIMITS.turns, `has more than ${figure(LIMITS.turns)} ${noun}s, which is the limit`);
}

const modeName = text.transform((name, context) => {
  try {
    if (!isModeFile(name)) return parseMode(name).name;
    context.addIssue("names code, which a scenario may not do. Give the file with --mode");
  } catch (error) {
    context.addIssue(`is wrong: ${messageOf(error).replace(/\.$/, "")}`);
  }
  return z.NEVER;
});

export const fileSchema = z.strictObject(
  {
    $schema: anyText.optional().describe("Where an editor finds this schema."),
    title: text.optional(),
    about: text.optional().describe("What to look for. --details prints it above the results."),
    system: anyText.optional().describe("The system message. {name} is filled from vars."),
    vars: z.record(z.string(), anyText, "should be like { topic: graph search }").optional(),
    facts: anyText.optional().describe("What +facts pins in the system message."),
    modes: listOf(modeName).optional().describe("The modes to run when none is named."),
    maxReply: wholeNumber.optional().describe("The most tokens in one reply."),
    tools: listOf(toolSchema).optional().describe("Offered with every request, and never run."),
    greeting: text.optional().describe("What the assistant says before the user speaks."),
    turns: linesOr(turnSchema, "turn"),
    asks: linesOr(askSchema, "ask")
      .optional()
      .describe("Each is put alone to the finished history, and is not stored."),
  },
  'should hold "turns:". For one user message on each line, name the file .txt',
);

export type ScenarioFile = z.output<typeof fileSchema>;

export const SCENARIO_SHAPE: FileShape<ScenarioFile> = {
  schema: fileSchema,
  levels: [
    { keys: Object.keys(fileSchema.shape), place: "at the top of the file" },
    { keys: Object.keys(turnSchema.shape), place: 'inside a turn, in line with "user"' },
    { keys: Object.keys(expectSchema.shape), place: 'under a turn\'s "expect"' },
    { keys: Object.keys(askSchema.shape), place: "inside an ask", under: "asks" },
    { keys: Object.keys(toolSchema.shape), place: 'under "tools"', under: "tools" },
    { keys: Object.keys(callSchema.shape), place: 'under a turn\'s "calls"', under: "calls" },
  ],
  item: { noun: "turn", textKey: "user", textIs: "what the user says" },
};
