// Chooses what counts when no model runs. That is Llama 3.2's layout, with one exception: it leaves
// out tool definitions on a step, and the text beside a call, and hosted services bill for both.
import { usesTools } from "../core/scenario.ts";
import type { Scenario } from "../core/scenario.ts";
import { embedded } from "./bundled.ts";
import type { ConversationSource } from "./logs/source.ts";
import { tariffOf } from "./options.ts";
import type { CheckedOptions } from "./options.ts";

/** One conversation, or the source of many. */
export interface ToCount {
  scenario?: Scenario;
  source?: ConversationSource;
}

/** Gives a value of --tokenizer. lab.mjs has only the one. */
export async function chooseCounter(options: CheckedOptions, toCount: ToCount): Promise<string> {
  if (options.tokenizer) return options.tokenizer;
  if (!options.prices || embedded || !(await hasTools(toCount))) return "llama3";
  return tariffOf(options)!.listing?.tokenizer ?? "o200k";
}

async function hasTools({ scenario, source }: ToCount): Promise<boolean> {
  if (!source) return !!scenario && usesTools(scenario);
  for await (const found of source.read())
    if ("scenario" in found && usesTools(found.scenario)) return true;
  return false;
}
