import { message, withSystem } from "../message.ts";
import type { Message } from "../message.ts";
import type { Helpers, NamedMode } from "./mode.ts";
import type { ModeSpec } from "./names.ts";
import * as windows from "./windows.ts";

/** A built-in mode: its window, plus the remedies for what the window drops. */
export function buildMode(spec: ModeSpec): NamedMode {
  const has = new Set(spec.remedies);
  return {
    name: spec.name,
    async select({ system, facts, history, next }, { size, summarize }) {
      if (has.has("facts")) system = append(system, facts);
      const first = has.has("first") ? history.slice(0, 2) : [];

      const pinned = [message("system", system), ...first, next];
      const kept = new Set([...first, ...(await applyWindow(spec, history, pinned, size))]);

      if (has.has("summary") && kept.size < history.length) {
        const summary = await summarize(history.filter((earlier) => !kept.has(earlier)));
        system = append(system, `Summary of the earlier conversation: ${summary}`);
      }
      if (has.has("search")) {
        const { searchDropped } = await import("./search.ts");
        for (const found of searchDropped(history, kept, next)) kept.add(found);
      }
      return withSystem(system, [...history.filter((earlier) => kept.has(earlier)), next]);
    },
  };
}

/** `pinned` is sent whatever the window keeps, so a token budget pays for it first. */
async function applyWindow(
  { window, n }: ModeSpec,
  history: Message[],
  pinned: Message[],
  size: Helpers["size"],
): Promise<Message[]> {
  if (window !== "tokens") return windows[window](history, n);
  const candidates = history.filter((earlier) => !pinned.includes(earlier));
  if (candidates.length === 0) return [];
  let roomTokens = n;
  for (const sent of pinned) roomTokens -= await size(sent);
  return windows.tokens(candidates, roomTokens, size);
}

function append(system: string, text: string): string {
  return [system, text].filter(Boolean).join(" ");
}
