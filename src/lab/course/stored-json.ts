// Parses the JSON files that the lab writes: lab.json and a submission.
import type * as z from "zod";
import { UsageError } from "../../core/errors.ts";
import { unfenced } from "../../inputs/yaml-file.ts";

/** `advice` tells the user how to replace a file that is damaged. */
export function parseStoredJson<Value>(
  source: string,
  file: string,
  schema: z.ZodType<Value>,
  { version, advice }: { version: number; advice: string },
): Value {
  let value: unknown;
  try {
    value = JSON.parse(unfenced(source));
  } catch {
    const state = source.trim() === "" ? "empty" : "not JSON, or is cut short";
    throw new UsageError(`${file} is ${state}. ${advice}`);
  }
  const { formatVersion } = Object(value);
  if (typeof formatVersion === "number" && formatVersion > version) {
    throw new UsageError(
      `${file} has format version ${formatVersion}, and this program reads up to ${version}. ` +
        "Use the lab.mjs that wrote it, or a newer history-lab.",
    );
  }
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const field = error.issues[0]?.path.join(".") || "formatVersion";
  throw new UsageError(`${file} has no valid "${field}". ${advice}`);
}
