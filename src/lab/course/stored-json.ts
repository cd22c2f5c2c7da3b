import type * as z from "zod";
import { UsageError } from "../../core/errors.ts";
import { unfenced } from "../../inputs/yaml-file.ts";
import { readTextFile } from "../../node/text-file.ts";

/** Reads a file that the lab wrote. `advice` says how to get a sound one. */
export function readStoredJson<Value>(
  file: string,
  schema: z.ZodType<Value>,
  { version, advice, maxBytes }: { version: number; advice: string; maxBytes?: number },
): Value {
  const source = readTextFile(file, { maxBytes });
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
