// What a file of questions may hold. Every value arrives as text, as in a scenario file.
import * as z from "zod";
import { listed } from "../../../core/words.ts";
import { listOf, text, wholeNumber } from "../../../inputs/file-schema.ts";
import type { FileShape } from "../../../inputs/validate.ts";
import { KINDS } from "./question.ts";

const MOST_QUESTIONS = 100;
const MOST_OPTIONS = 10;
const MOST_MARKS = 100;

/** However it is wrapped in the file, it is one paragraph. */
const line = text.transform((typed) => typed.replace(/\s+/g, " "));

export const yesOrNo = z.stringbool({
  truthy: ["yes", "true"],
  falsy: ["no", "false"],
  error: "should be yes or no",
});

const questionSchema = z.strictObject(
  {
    name: text.regex(
      /^\p{L}[\p{L}\p{N}_-]{0,59}$/u,
      "should be one word that starts with a letter, such as window-size",
    ),
    step: text
      .regex(/^\d\d?$/, "should be the number of a step")
      .transform(Number)
      .optional(),
    closing: yesOrNo.optional(),
    replaces: text.optional(),
    kind: text
      .normalize("NFKC")
      .toLowerCase()
      .pipe(
        z.enum(KINDS, {
          error: ({ input }) => `is "${input}", and should be ${listed(KINDS, "or")}`,
        }),
      ),
    text: line.refine((typed) => !typed.includes("```"), 'has a code block. Put that under "code"'),
    code: text.optional(),
    options: z
      .array(line, 'should be a list, with "- " before each option')
      .min(2, "needs at least two options")
      .max(MOST_OPTIONS, `has more than ${MOST_OPTIONS} options, which is the limit`)
      .optional(),
    answer: listOf(text),
    anyOrder: yesOrNo.optional(),
    hint: line.optional(),
    marks: wholeNumber.max(MOST_MARKS, `is over ${MOST_MARKS}, which is the limit`).optional(),
  },
  'should hold "name:", "kind:", "text:" and "answer:"',
);

const fileSchema = z.strictObject(
  {
    questions: z
      .array(questionSchema, 'should be a list, with "- " before each question')
      .min(1, "is an empty list. Add a question")
      .max(MOST_QUESTIONS, `has more than ${MOST_QUESTIONS} questions, which is the limit`),
  },
  'should start with "questions:"',
);

export type TypedQuestion = z.output<typeof questionSchema>;

export const QUESTIONS_SHAPE: FileShape<z.output<typeof fileSchema>> = {
  schema: fileSchema,
  levels: [
    { keys: Object.keys(fileSchema.shape), place: "at the top of the file" },
    { keys: Object.keys(questionSchema.shape), place: 'inside a question, under "questions:"' },
  ],
  item: { noun: "question", textKey: "text", textIs: "the question's text" },
};
