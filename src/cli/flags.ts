// All that each command takes: its plain words first, and then its flags.
// No flag has a default here: --resume must be able to tell what was typed from what was not.
import type { InferredOptionTypes, Options } from "yargs";
import { DEFAULTS } from "../core/defaults.ts";
import {
  anyText,
  decimal,
  filledText,
  MOST_TOKENS,
  optionSchema,
  wholeNumber,
} from "../node/option-schema.ts";
import { PROVIDERS } from "../providers/services.ts";
import { FORMATS } from "../report/formats/write.ts";
import { flag, formatFlag, MORE, toggle, word, WORDS } from "./flag-kinds.ts";
import { commaList, many, readSetting, stepNumbers, variables } from "./flag-values.ts";
import type { Typed } from "./flag-values.ts";

export type Flags<Set extends Record<string, Options>> = InferredOptionTypes<Set>;

const ONE_OR_MORE = { array: true, demandOption: true, default: [] as string[] } as const;
const rules = optionSchema.shape;

const outputFlags = {
  ...formatFlag(FORMATS),
  ...flag("out", filledText, "Write to this file; its ending picks the format"),
  overwrite: toggle("Replace a file that is not an unedited report", MORE),
};

const { numCtx, maxReply, minCached, cacheMinutes, timeoutSeconds } = DEFAULTS;
const detailsFlag = { details: toggle("Print every turn, transcript and derivation") };
const resultsFlag = flag("results", filledText, "The folder of saved runs", MORE);
const numCtxFlag = flag(
  "num-ctx",
  rules.numCtx,
  `Ollama's context window (${numCtx} tokens)`,
  MORE,
);
const turnsFlag = flag("turns", rules.turns, "Play only the first N turns");
const sampleFlag = flag(
  "sample",
  rules.sample,
  "Play N conversations of a set, the same each time",
);
const varFlag = flag("var", variables, "name=value, to fill {name} in the scenario", MORE);
const oneModelFlag = flag("model", filledText, `The model (${DEFAULTS.model})`);
const pricesFlags = {
  ...flag("prices", rules.prices, "A model, or INPUT,CACHED,OUTPUT[,WRITE] a million", MORE),
  ...flag(
    "min-cached",
    rules.minCached,
    `The fewest tokens that a service caches (${minCached})`,
    MORE,
  ),
  ...flag("cache-minutes", rules.cacheMinutes, `How long a cache lasts (${cacheMinutes})`, MORE),
  ...flag("conversations", rules.conversations, "Scale the bill to N conversations", MORE),
};
const tokenizerFlag = flag(
  "tokenizer",
  rules.tokenizer,
  "With no model: llama3, o200k or a model's folder",
  MORE,
);

const eachModel = (typed: Typed): string[] =>
  many(typed).map((text) => readSetting("--model", text, filledText));

const modelFlags = {
  ...flag("model", eachModel, `The model (${DEFAULTS.model}); repeat it to compare`),
  ...flag("provider", rules.provider, PROVIDERS.join(", ")),
  ...flag("host", filledText, "The server's address"),
  ...numCtxFlag,
  ...flag("max-reply", rules.maxReply, `The most tokens in a reply (${maxReply})`, MORE),
  ...flag(
    "timeout",
    rules.timeoutSeconds,
    `Seconds a request may stay silent (${timeoutSeconds})`,
    MORE,
  ),
  "default-temperature": toggle("For a model that refuses temperature 0", MORE),
};

const { resume } = flag("resume", anyText, "Carry on the newest one, or the one named", MORE);

const conversationFlags = {
  ...flag("mode", commaList, "What is resent, such as all, none or last4+facts"),
  ...modelFlags,
  ...flag("system", many, "Replace the system message; repeat it to compare", MORE),
  ...flag("facts", anyText, "Replace what +facts pins", MORE),
  ...varFlag,
  resume: { ...resume, requiresArg: false },
  ...resultsFlag,
};

export const chatFlags = { scenario: word(), ...conversationFlags };

const gateFlags = {
  ...flag("min-facts", rules.minFacts, "Exit 3 if a mode sends under this % of the facts", MORE),
  ...flag("max-tokens", rules.maxTokens, "Exit 3 if a mode's prompts come to more", MORE),
  ...flag("max-cost", rules.maxCost, "Exit 3 if a mode's bill comes to more", MORE),
};

export const runFlags = {
  scenario: word("ravi, trivia, ./mine.yaml, logs.jsonl…"),
  modes: { ...word("The same as --mode"), array: true as const, default: undefined },
  ...conversationFlags,
  replay: toggle("A real server counts; the history takes the reply lines"),
  ...turnsFlag,
  ...sampleFlag,
  ...detailsFlag,
  ...outputFlags,
  ...flag("repeat", rules.repeat, "Play each mode N times", MORE),
  ...flag("concurrency", rules.concurrency, "Play N modes, or N of a set, at once", MORE),
  ...gateFlags,
  ...tokenizerFlag,
  ...pricesFlags,
};

export const listFlags = { ...outputFlags, ...resultsFlag };

const reportFlags = {
  ...flag("mode", commaList, "Only these modes"),
  ...detailsFlag,
  ...listFlags,
  ...pricesFlags,
};

export const compareFlags = {
  runs: { ...word("Saved runs, or scenarios for their newest"), ...ONE_OR_MORE },
  ...reportFlags,
};

export const sweepFlags = {
  scenario: { ...word("A scenario, or a file or folder of logs"), demandOption: true as const },
  ...turnsFlag,
  ...outputFlags,
  ...flag("min-facts", rules.minFacts, "The % of the checks that must get their facts (100)"),
  ...pricesFlags,
  ...tokenizerFlag,
  ...sampleFlag,
  details: toggle("Print every mode that was played in full"),
  ...flag("system", anyText, "Replace the system message", MORE),
  ...flag("facts", anyText, "Replace what +facts pins", MORE),
  ...varFlag,
};

export const showFlags = {
  run: word("A saved run or a scenario (the newest run)"),
  ...reportFlags,
  ...flag(
    "turn",
    wholeNumber(Number.MAX_SAFE_INTEGER),
    "The messages that this turn sent and dropped",
  ),
  raw: toggle("The turn's request and response"),
  history: toggle("Everything that was stored"),
  ...flag("repeat", rules.repeat, "Which repeat to look inside (1)", MORE),
  ...formatFlag([...FORMATS, "scenario"]),
};

export const uiFlags = {
  name: word("A scenario or a saved run"),
  ...modelFlags,
  ...oneModelFlag,
  ...flag("port", wholeNumber(65_535, 0), "The port on 127.0.0.1 (a free one)"),
  "no-open": toggle("Print the address, and open no browser"),
  ...tokenizerFlag,
  ...pricesFlags,
  ...resultsFlag,
};

export const watchFlags = {
  scenario: word("Its lines are typed into the program of --run"),
  ...flag("run", filledText, 'Start this command, such as "python3 chat.py"'),
  ...flag("port", wholeNumber(65_535, 0), "The port on 127.0.0.1 (11435, or a free one)"),
  provider: modelFlags.provider,
  host: modelFlags.host,
  ...oneModelFlag,
  ...reportFlags,
  ...flag("mode", commaList, "Predict these modes beside the program"),
  ...flag(
    "timeout",
    rules.timeoutSeconds,
    "Seconds that --run may go without a request (30)",
    MORE,
  ),
  ...turnsFlag,
  ...varFlag,
};

export const formulaFlags = {
  ...flag("system", decimal(0, MOST_TOKENS), "s: tokens in the system message and the template"),
  ...flag("user", decimal(1, MOST_TOKENS), "u: tokens in a user message"),
  ...flag("reply", decimal(0, MOST_TOKENS), "a: tokens in a reply"),
  ...flag("turns", rules.turns, "T: the number of turns"),
  ...flag("mode", commaList, "The windows to put beside all (last4)"),
  ...numCtxFlag,
  ...outputFlags,
};

export const handoutFlags = {
  scenario: word("Your own, in place of Ravi"),
  ...flag("out", filledText, "The folder to write (lab)"),
  ...flag("student", filledText, "Vary the names and sizes for this id"),
  solved: toggle("The instructor's copy, with everything done"),
  ...flag("steps", stepNumbers, "Only these steps, such as 0-4,6"),
  ...flag("questions", filledText, "A YAML file of your own questions"),
  ...flag("model", filledText, "The model that the live steps name", MORE),
  provider: { ...modelFlags.provider, group: MORE },
  ...flag("host", filledText, "A shared server for the live steps", MORE),
  overwrite: toggle("Replace the files of a lab that is there already", MORE),
};

export const seeFlags = {
  name: { ...word("As the handout gives it"), demandOption: true as const },
};

export const submitFlags = {
  folder: word(),
  ...flag("run", filledText, 'Test your chat loop with this, such as "python3 chat.py"'),
  ...outputFlags,
};

export const gradeFlags = {
  paths: { ...word(), ...ONE_OR_MORE },
  ...flag("roster", filledText, "A list of ids, or a course system's CSV"),
  ...flag("roster-column", filledText, "The heading of its column of ids", MORE),
  ...flag("column", filledText, "Write the roster back, with marks in this column"),
  ...flag("out-of", decimal(0.01, 100_000), "Scale that column's marks to this total", MORE),
  ...flag("accept", commaList, "Students whose file counts, whatever its id", MORE),
  ...flag("steps", stepNumbers, "The steps that you set, if not all"),
  ...flag("scenario", filledText, "The scenario that you set, if not Ravi"),
  ...flag("questions", filledText, "The file of your own questions that you set", MORE),
  "skip-closing": toggle("Leave the closing questions out of the total", MORE),
  ...flag("written", filledText, "Export the written answers to this CSV file"),
  ...flag("written-marks", filledText, "Add the marks typed into that file"),
  ...flag("feedback", filledText, "Write a page for each student in this folder"),
  details: toggle("Print every student, note and question"),
  ...outputFlags,
  ...formatFlag([...FORMATS, "gradebook", "gradescope"]),
};

export const doctorFlags = {
  ...modelFlags,
  ...oneModelFlag,
  rehearse: toggle("Play the lab's live runs, and say which checkpoints hold"),
  ...listFlags,
};

/** The flags of every command, without the plain words. A guess at a slip prefers the first. */
export const ALL_FLAGS: Record<string, Options> = Object.fromEntries(
  [runFlags, watchFlags, uiFlags, handoutFlags, gradeFlags, doctorFlags, formulaFlags, showFlags]
    .flatMap((set) => Object.entries<Options>(set))
    .filter(([, { group }]) => group !== WORDS),
);
