// The same program is started by `npm run experiment`, `history-lab` and `node lab.mjs`.
import { basename, relative, resolve } from "node:path";
import { distance } from "fastest-levenshtein";
import { DEFAULTS } from "../core/defaults.ts";
import { UsageError } from "../core/errors.ts";
import { FORMATS } from "../report/formats/write.ts";
import type { CliContext } from "./context.ts";
import { ALL_FLAGS } from "./flags.ts";

/** Says where runs are saved, and how to spell a command, for the way that this one was started. */
export function adaptToLauncher(args: string[]): Pick<CliContext, "resultsFolder" | "command"> {
  if (!isThroughNpm()) {
    const program = basename(process.argv[1] ?? "") === "lab.mjs" ? "node lab.mjs" : "history-lab";
    return {
      resultsFolder: DEFAULTS.results,
      command: (...words) => commandLine(program, words),
    };
  }
  refuseSwallowedFlags(args);
  // npm moves to the top of the checkout. Runs are saved there, but paths mean what the user saw.
  const results = resolve(DEFAULTS.results);
  if (process.env.INIT_CWD) process.chdir(process.env.INIT_CWD);
  return { resultsFolder: relative(".", results) || ".", command: npmCommand };
}

function isThroughNpm(): boolean {
  const { npm_lifecycle_event: script, npm_package_name: name } = process.env;
  return script === "experiment" && name === "history-lab";
}

/**
 * npm 10 and 11 take --format for a flag of their own, and leave only its value, as a stray word.
 * That word may just as well name a run or a folder, so this is said only once a command has failed.
 */
export function lostFormatHint(args: string[]): string {
  const { words, format } = withoutFormat(args);
  if (!isThroughNpm() || format.length === 0 || keptFlags().length > 0) return "";
  return `\nIf you typed ${format.join(" ")}, npm kept the flag for itself. ${PUT_DASHES}\n${npmCommand(...words, ...format)}`;
}

const PUT_DASHES = "Put -- before the flags ('--' in PowerShell):";

function withoutFormat(args: string[]): { words: string[]; format: string[] } {
  const own = { show: "scenario", grade: "gradescope" }[args[0] ?? ""];
  const at = args.findLastIndex(
    (word, at) => at > 0 && [...FORMATS, own].includes(word) && !args[at - 1]!.startsWith("--"),
  );
  if (at < 0) return { words: [...args], format: [] };
  return { words: args.toSpliced(at, 1), format: ["--format", args[at]!] };
}

/** yargs would read --replay=yes as false. */
export function refuseToggleValues(args: string[]): void {
  for (const [, name = ""] of args.map((arg) => /^--([\w-]+)=(?!true$|false$)/.exec(arg) ?? [])) {
    if (ALL_FLAGS[name]?.type === "boolean") throw new UsageError(`--${name} takes no value.`);
  }
}

function npmCommand(...words: string[]): string {
  const firstFlag = words.findIndex((word) => word.startsWith("--"));
  const all = firstFlag < 0 ? words : words.toSpliced(firstFlag, 0, "--");
  return commandLine("npm run experiment", all);
}

/** A password inside --host is never printed back. */
function commandLine(program: string, words: string[]): string {
  const safe = words.map((word, at) =>
    words[at - 1] === "--host" || word.startsWith("--host=")
      ? word.replace(/^(--host=)?(\w+:\/\/)?.*@/s, "$1$2")
      : word,
  );
  return [program, ...safe.map(quote)].join(" ");
}

/** Double quotes mean the same in every shell, unless the text holds what a shell would expand. */
function quote(word: string): string {
  if (/^[\w.,:+=/@-]+$/.test(word)) return word;
  if (process.platform === "win32" || !/["$`\\!]/.test(word))
    return `"${word.replaceAll('"', '""')}"`;
  return `'${word.replaceAll("'", `'\\''`)}'`;
}

/**
 * Without a `--`, npm 10 and 11 keep each flag as npm_config_NAME, and pass on only its value, as a
 * stray word. Running the defaults then would be a wrong result with no warning.
 */
function refuseSwallowedFlags(args: string[]): void {
  const kept = keptFlags();
  if (kept.length === 0) return;
  // In `show scenario`, the word is far likelier to be the lab's run than a format.
  const { words, format } =
    args[1] === "scenario" ? { words: [...args], format: [] } : withoutFormat(args);

  const lost = kept.filter(
    ({ flag, value }) => value === "true" && ALL_FLAGS[flag]?.type !== "boolean",
  );
  const strays = words.splice(Math.max(1, words.length - lost.length));
  const flags = kept.flatMap((item) => {
    if (!lost.includes(item))
      return item.value === "true" ? [`--${item.flag}`] : [`--${item.flag}`, item.value];
    // npm does not say in which order the flags came, so only a single stray can be placed.
    return [`--${item.flag}`, ...(lost.length === 1 ? strays : ["VALUE"])];
  });
  const names = [...kept.map(({ flag }) => `--${flag}`), ...format.slice(0, 1)].join(", ");
  throw new UsageError(
    `npm kept ${names} for itself. ${PUT_DASHES}\n` + npmCommand(...words, ...flags, ...format),
  );
}

function keptFlags(): { flag: string; value: string }[] {
  return Object.entries(process.env).flatMap(([key, value = ""]) => {
    const flag = /^npm_config_(\w+)$/.exec(key)?.[1]?.replaceAll("_", "-");
    // npm keeps --no-open as "open", with an empty value.
    if (ALL_FLAGS[`no-${flag}`] && value === "") return [{ flag: `no-${flag}`, value: "true" }];
    return flag && looksLikeOurs(flag) ? [{ flag, value }] : [];
  });
}

/** One of our flags, or a slip of the fingers on one. Short names are too like npm's own to guess at. */
function looksLikeOurs(flag: string): boolean {
  const isSlipOf = (name: string): boolean =>
    (name.length > 5 || (name.startsWith("mode") && flag.startsWith("m"))) &&
    distance(flag, name) <= 2;
  return Object.keys(ALL_FLAGS).some((name) => name === flag || isSlipOf(name));
}
