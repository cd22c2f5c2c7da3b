import * as z from "zod";
import { fileSchema } from "../src/inputs/file-schema.ts";

type Schema = Record<string, unknown>;

/** The JSON Schema that gives editors completion in scenario files, made from the validator. */
export function scenarioJsonSchema(): string {
  const schema = z.toJSONSchema(fileSchema, { io: "input", target: "draft-7" });
  return `${JSON.stringify({ title: "A history-lab scenario", ...schema }, withShorthands, 2)}\n`;
}

/** The validator expands shorthands before it checks, so the schema has to be told of them. */
function withShorthands(_key: string, value: unknown): unknown {
  const { orOne, orText, description, ...schema } = Object(value) as Schema;
  // An editor reads 1969 as a number, where history-lab keeps it as typed.
  const text = { type: ["string", "number", "boolean"] };
  if (orOne) return { description, anyOf: [schema, schema.items] };
  if (orText) return { anyOf: [text, schema] };
  return schema.type === "string" ? { description, ...schema, ...text } : value;
}
