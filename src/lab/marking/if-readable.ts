import { UsageError } from "../../core/errors.ts";

/** Gives undefined if the file that `read` looks at is missing, damaged or not plain text. */
export function ifReadable<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof UsageError) return undefined;
    throw error;
  }
}
