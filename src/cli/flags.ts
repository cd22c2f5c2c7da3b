// No flag has a default here: --resume must be able to tell what was typed from what was not.
import type { InferredOptionTypes, Options } from "yargs";
import { DEFAULTS } from "../core/defaults.ts";
import {
  decimal,
  filledText,
  MOST_TOKENS,
  oneOf,
  optionSchema,
  wholeNumber,
} from "../node/option-schema.ts";
import { PROVIDERS } from "../providers/services.ts";
import { FORMATS } from "../report/formats/write.ts";
import { checked, commaList, many, one, variables } from "./flag-values.ts";
import { stepNumbers } from "./lab-steps.ts";

export type Flags<Set extends Record<string, Options>> = InferredOptionTypes<Set>;

interface ValueFlag<Value> {
  type: "string";
  describe: string;
  group: string;
  requiresArg: boolean;
  coerce(typed: string | string[]): Value;
}

const EVERYDAY = "Flags:";
const MORE = "More flags:";
const rules = optionSchema.shape;

function flag<Value>(
  describe: string,
  coerce: ValueFlag<Value>["coerce"],
  group = EVERYDAY,
): ValueFlag<Value> {
  return { type: "string", describe, group, requiresArg: true, coerce };
}

function toggle(
  describe: string,
  group = EVERYDAY,
): { type: "boolean"; describe: string; group: string } {
  return { type: "boolean", describe, group };
}

const outputFlags = {
  format: flag(FORMATS.join(", "), checked("format", oneOf(FORMATS))),
  out: flag("Write to this file; its ending picks the format", checked("out", filledText)),
  overwrite: toggle("Replace a file that is not an unedited report", MORE),
};

const detailsFlag = { details: toggle("Print every turn, transcript and derivation") };
const resultsFlag = {
  results: flag("The folder of saved runs", checked("results", filledText), MORE),
};
const pricesFlags = {
  prices: flag(
    "INPUT,CACHED,OUTPUT[,WRITE], for a million tokens",
    checked("prices", rules.prices),
    MORE,
  ),
  "min-cached": flag(
    `The fewest tokens that a service caches (${DEFAULTS.minCached})`,
    checked("min-cached", rules.minCached),
    MORE,
  ),
};
const numCtxFlag = {
  "num-ctx": flag(
    `Ollama's context window (${DEFAULTS.numCtx} tokens)`,
    checked("num-ctx", rules.numCtx),
    MORE,
  ),
};

const scenarioFlags = {
  system: flag("Replace the system message; repeat it to compare", many, MORE),
  facts: flag("Replace what +facts pins", one("facts"), MORE),
  var: flag("name=value, to fill {name} in the scenario", variables, MORE),
};
const turnsFlag = {
  turns: flag("Play only the first N turns", checked("turns", rules.turns)),
};

const modelFlags = {
  model: flag("The model (llama3.2:1b); repeat it to compare", (typed) =>
    many(typed).map(checked("model", filledText)),
  ),
  provider: flag(PROVIDERS.join(", "), checked("provider", rules.provider)),
  host: flag("The server's address", checked("host", filledText)),
  ...numCtxFlag,
  "max-reply": flag(
    `The most tokens in a reply (${DEFAULTS.maxReply})`,
    checked("max-reply", rules.maxReply),
    MORE,
  ),
  timeout: flag(
    `Seconds a request may stay silent (${DEFAULTS.timeoutSeconds})`,
    checked("timeout", rules.timeoutSeconds),
    MORE,
  ),
  "default-temperature": toggle("For a model that refuses temperature 0", MORE),
};

export const chatFlags = {
  mode: flag("What is resent, such as all, none or last4+facts", commaList),
  ...modelFlags,
  ...scenarioFlags,
  resume: {
    ...flag("Carry on the newest one, or the one named", one("resume"), MORE),
    requiresArg: false,
  },
  ...resultsFlag,
};

export const runFlags = {
  ...chatFlags,
  replay: toggle("A real server counts; the history takes the reply lines"),
  ...turnsFlag,
  ...detailsFlag,
  ...outputFlags,
  repeat: flag("Play each mode N times", checked("repeat", rules.repeat), MORE),
  concurrency: flag(
    "Play N modes or repeats at once",
    checked("concurrency", rules.concurrency),
    MORE,
  ),
  ...pricesFlags,
};

export const listFlags = { ...outputFlags, ...resultsFlag };
export const compareFlags = {
  mode: flag("Only these modes", commaList),
  ...detailsFlag,
  ...listFlags,
  ...pricesFlags,
};
export const sweepFlags = {
  ...turnsFlag,
  ...outputFlags,
  system: flag("Replace the system message", one("system")),
  var: scenarioFlags.var,
};

const SHOW_FORMATS = [...FORMATS, "scenario"] as const;
export const showFlags = {
  ...compareFlags,
  turn: flag(
    "The messages that this turn sent and dropped",
    checked("turn", wholeNumber(Number.MAX_SAFE_INTEGER)),
  ),
  raw: toggle("The turn's request and response"),
  history: toggle("Everything that was stored"),
  repeat: flag("Which repeat to look inside (1)", checked("repeat", rules.repeat), MORE),
  format: flag(SHOW_FORMATS.join(", "), checked("format", oneOf(SHOW_FORMATS))),
};

export const uiFlags = {
  ...modelFlags,
  model: flag("The model (llama3.2:1b)", checked("model", filledText)),
  port: flag("The port on 127.0.0.1 (a free one)", checked("port", wholeNumber(65_535, 0))),
  "no-open": toggle("Print the address, and open no browser"),
  ...pricesFlags,
  ...resultsFlag,
};

export const formulaFlags = {
  system: flag(
    "s: tokens in the system message and the template",
    checked("system", decimal(0, MOST_TOKENS)),
  ),
  user: flag("u: tokens in a user message", checked("user", decimal(1, MOST_TOKENS))),
  reply: flag("a: tokens in a reply", checked("reply", decimal(0, MOST_TOKENS))),
  turns: flag("T: the number of turns", checked("turns", rules.turns)),
  mode: flag("The windows to put beside all (last4)", commaList),
  ...numCtxFlag,
  ...outputFlags,
};

export const handoutFlags = {
  out: flag("The folder to write (lab)", checked("out", filledText)),
  student: flag("Vary the names and sizes for this id", checked("student", filledText)),
  solved: toggle("The instructor's copy, with everything done"),
  steps: flag("Only these steps, such as 0-4,6", stepNumbers),
  model: flag("The model that the live steps name", checked("model", filledText), MORE),
  provider: { ...modelFlags.provider, group: MORE },
  host: flag("A shared server for the live steps", checked("host", filledText), MORE),
  overwrite: toggle("Replace the files of a lab that is there already", MORE),
};

export const submitFlags = outputFlags;

const GRADE_FORMATS = [...FORMATS, "gradescope"] as const;
export const gradeFlags = {
  roster: flag("A list of ids, or a course system's CSV", checked("roster", filledText)),
  "roster-column": flag(
    "The heading of its column of ids",
    checked("roster-column", filledText),
    MORE,
  ),
  steps: flag("The steps that you set, if not all", stepNumbers),
  scenario: flag("The scenario that you set, if not Ravi", checked("scenario", filledText)),
  written: flag("Export the written answers to this CSV file", checked("written", filledText)),
  ...outputFlags,
  format: flag(GRADE_FORMATS.join(", "), checked("format", oneOf(GRADE_FORMATS))),
};

export const doctorFlags = {
  ...modelFlags,
  model: flag("The model (llama3.2:1b)", checked("model", filledText)),
  rehearse: toggle("Play the lab's live runs, and say which checkpoints hold"),
  ...listFlags,
};

export const ALL_FLAGS: Record<string, Options> = {
  ...uiFlags,
  ...handoutFlags,
  ...gradeFlags,
  ...doctorFlags,
  ...formulaFlags,
  ...showFlags,
  ...runFlags,
};
