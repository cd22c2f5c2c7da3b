import { createHash } from "node:crypto";

/** 22 characters that stand for any JSON value. */
export function hashOf(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("base64url").slice(0, 22);
}
