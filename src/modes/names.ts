import { UsageError } from "../errors.ts";
import { count, didYouMean, listed } from "../words.ts";

export type Window = "none" | "all" | "userOnly" | "last" | "pairs" | "tokens" | "blocks";
export type Remedy = "facts" | "first" | "summary" | "search";

/** "last4+facts" → { window: "last", n: 4, remedies: ["facts"] } */
export interface ModeSpec {
  name: string;
  window: Window;
  n: number;
  remedies: Remedy[];
}

interface WindowName {
  name: string;
  /** The smallest N, for a window that takes one. */
  least?: number;
  sends(n?: number): string;
}

const some = (n: number | undefined, noun: string): string =>
  n === undefined ? `N ${noun}s` : count(n, noun);

export const WINDOWS: Record<Window, WindowName> = {
  none: { name: "none", sends: () => "no earlier messages" },
  all: { name: "all", sends: () => "every earlier message" },
  last: {
    name: "last",
    least: 1,
    sends: (n) => `the last ${some(n, "message")}, counting the new one`,
  },
  pairs: { name: "pairs", least: 0, sends: (n) => `the last ${some(n, "whole exchange")}` },
  userOnly: { name: "user-only", sends: () => "earlier user messages, but no replies" },
  tokens: {
    name: "tokens",
    least: 1,
    sends: (n) => `the newest exchanges that fit a prompt of ${some(n, "token")}`,
  },
  blocks: {
    name: "blocks",
    least: 1,
    sends: (n) =>
      `${n ?? "N"} to ${n ? 2 * n - 1 : "2N-1"} exchanges, dropping ${n ?? "N"} at a time`,
  },
};

export const REMEDIES: Record<Remedy, string> = {
  facts: "the scenario's facts",
  first: "the opening exchange",
  summary: "the model's summary of what was dropped",
  search: "the two dropped exchanges that best match",
};

const windowKinds = Object.keys(WINDOWS) as Window[];
const remedyKinds = Object.keys(REMEDIES) as Remedy[];

export function windowPattern({ name, least }: WindowName): string {
  return least === undefined ? name : `${name}N`;
}

export function parseMode(typed: string): ModeSpec {
  const [head = "", ...added] = typed
    .toLowerCase()
    .split("+")
    .map((part) => part.trim());
  const [, word = "", digits = ""] = /^(\D*)(\d{0,9})$/.exec(head) ?? [];
  const window = windowKinds.find((kind) => WINDOWS[kind].name === word);
  const least = window && WINDOWS[window].least;
  if (!window || (least === undefined) !== (digits === "")) {
    const examples = Object.values(WINDOWS).map((w) =>
      windowPattern(w).replace("N", digits || "4"),
    );
    throw new UsageError(
      `"${typed}" is not a mode.${didYouMean(head, examples)} ` +
        `The windows are ${listed(Object.values(WINDOWS).map(windowPattern))}.`,
    );
  }
  const n = Number(digits);
  if (n < (least ?? 0)) {
    throw new UsageError(`"${typed}": N must be at least ${least}. To send no history, use none.`);
  }
  const unknown = added.find((name) => !Object.hasOwn(REMEDIES, name));
  if (unknown !== undefined) {
    throw new UsageError(
      `"${typed}": "+${unknown}" is not a remedy.${didYouMean(unknown, remedyKinds)} ` +
        `The remedies are ${listed(remedyKinds.map((name) => `+${name}`))}.`,
    );
  }
  const remedies = remedyKinds.filter((name) => added.includes(name));
  return { name: [digits ? word + n : word, ...remedies].join("+"), window, n, remedies };
}

export function isModeFile(name: string): boolean {
  return /\.(m?[jt]s)$/i.test(name);
}

/** A mode from a user's file has no spec: nothing is known of it but what it sent. */
export function specOf(name: string): ModeSpec | undefined {
  return isModeFile(name) ? undefined : parseMode(name);
}

/** "Last04+FACTS" → "last4+facts". A file keeps the name that was typed. */
export function savedName(typed: string): string {
  return specOf(typed)?.name ?? typed;
}

export function hasRemedy(name: string, remedy: Remedy): boolean {
  return specOf(name)?.remedies.includes(remedy) ?? false;
}

export function describeMode(name: string): string {
  const spec = specOf(name);
  if (!spec) return "sends what your own function returns";
  const added = spec.remedies.map((remedy) => REMEDIES[remedy]);
  return `sends ${WINDOWS[spec.window].sends(spec.n)}${added.length ? `, plus ${listed(added)}` : ""}`;
}

export function mayResendReplies(name: string): boolean {
  const spec = specOf(name);
  if (!spec || spec.remedies.some((remedy) => remedy !== "facts")) return true;
  return !["none", "user-only", "last1", "pairs0"].includes(spec.name.replace("+facts", ""));
}
