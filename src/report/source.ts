// Says where the figures come from: who counted, who replied, and what the counts may miss.
import type { PriceListing } from "../analysis/tariff.ts";
import { tokenizerIn } from "../core/model.ts";
import type { Server } from "../core/model.ts";
import type { Listing } from "../core/run/run.ts";
import type { Uncounted } from "../core/set.ts";
import { counts } from "../core/words.ts";

/** A run or a set. */
type Played = Pick<Listing, "server" | "settings" | "file" | "startedAt">;

/** What counted when no model ran, as a sentence names it. */
export function tokenizerName(server: Server): string {
  const tokenizer = tokenizerIn(server);
  if (tokenizer === "llama3") return "Llama 3's tokenizer";
  return tokenizer === "o200k" ? "OpenAI's o200k" : `${server.model}'s tokenizer`;
}

const ABOUT_TOOLS: Record<string, string> = {
  llama3:
    "Llama 3.2's template drops tool definitions on a step, and text beside a call. For a hosted model, use --tokenizer o200k.",
  o200k:
    "The counts are an estimate: OpenAI does not publish how it lays out tools and their calls.",
};

/** Says how a hosted service's count of a conversation with tools may differ from this one. */
export function toolsNote(server: Server, usesTools: boolean, priced?: PriceListing): string[] {
  const tokenizer = tokenizerIn(server);
  // If the priced model has another tokenizer, the bill already says that the counts are an estimate.
  const isSaid = tokenizer === "o200k" && priced && priced.tokenizer !== tokenizer;
  const note = usesTools && !isSaid && ABOUT_TOOLS[tokenizer ?? ""];
  return note ? [note] : [];
}

export function uncountedNote(uncounted: Uncounted = {}): string[] {
  return Object.keys(uncounted).length > 0 ? [`Not counted: ${counts(uncounted)}.`] : [];
}

/** Says who counted the tokens and who wrote the replies, so that neither is mistaken. */
export function describeSource({ server, settings, file, startedAt }: Played): string {
  if (!server.writesReplies) {
    return `No model ran: replies are scripted, and ${tokenizerName(server)} counted the prompts.`;
  }
  const who = `${server.model} (${[server.provider, server.version].filter(Boolean).join(" ")})`;
  return [
    file.startsWith("reference/") && `Reference run, recorded on ${startedAt.slice(0, 10)}.`,
    settings.replay
      ? `Replay: ${who} counted the prompts and answered the turns with a check. ` +
        "The history took the scripted replies."
      : `Live: ${who} wrote the replies and counted the prompts.`,
    settings.temperature === null && "This run was made WITHOUT temperature 0.",
  ]
    .filter(Boolean)
    .join(" ");
}

/** The same in a few words, to follow a title. */
export function sourceInBrief({ server, settings, file }: Played): string {
  if (!server.writesReplies) return `no model ran: ${tokenizerName(server)} counted`;
  const how = settings.replay ? "counting scripted replies" : "live";
  const recorded = file.startsWith("reference/") ? "reference run: " : "";
  return `${recorded}${server.model} (${server.provider}), ${how}${settings.temperature === null ? ", WITHOUT temperature 0" : ""}`;
}
