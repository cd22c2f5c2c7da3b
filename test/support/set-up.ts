// Gives the tests' own processes the conditions of the programs that they start: no keys, no
// settings, no Ollama on PATH, and no way to reach port 11434 or to look up a host name.
import "./default-port.mjs";
import "./no-lookups.mjs";
import { afterEach, beforeEach, vi } from "vitest";
import { bundleOnce } from "./bundle-once.ts";
import { cleanEnv, replaceEnv } from "./cli.ts";

replaceEnv(cleanEnv());
beforeEach(bundleOnce);
// The next file runs in this same process.
afterEach(() => void vi.useRealTimers());
