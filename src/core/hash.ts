import { sha256 } from "@noble/hashes/sha2.js";

export function digestOf(text: string): Uint8Array {
  return sha256(new TextEncoder().encode(text));
}

/** 22 characters, safe in a file's name, that stand for any JSON value. */
export function hashOf(value: unknown): string {
  const base64 = btoa(String.fromCharCode(...digestOf(JSON.stringify(value))));
  return base64.slice(0, 22).replaceAll("+", "-").replaceAll("/", "_");
}
