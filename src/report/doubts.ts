// What a reader should know before trusting a row of a comparison.
import type { ComparedMode, Comparison } from "../analysis/comparison.ts";
import { turnsAndAsks } from "../analysis/result.ts";
import type { TurnResult } from "../analysis/result.ts";
import { tokenizerIn } from "../core/model.ts";
import { modesUsed } from "../core/run/run.ts";
import type { Run } from "../core/run/run.ts";
import { transcript } from "../core/run/transcript.ts";
import type { PlayedTurn } from "../core/run/transcript.ts";
import { usesTools } from "../core/scenario.ts";
import { count, figure, listed, turnsNamed } from "../core/words.ts";
import { needs, remediesOf, specOf, wordDependent } from "../modes/names.ts";
import { doubtsAboutProgram } from "./program.ts";
import { toolsNote, uncountedNote } from "./source.ts";

/** Whatever could change what a figure means. These are printed even in the one-screen report. */
export function doubtsAbout({ modes, unplayed, unpredicted, tariff }: Comparison): string[] {
  const givenAway = modes.flatMap(({ result }) =>
    turnsAndAsks(result).filter((turn) => turn.givenAway.length > 0),
  );
  const asks = Math.max(0, ...modes.map(({ result }) => result.asks.length));
  const standsIn = modes.some(({ play }) => play.turns.slice(0, -1).some(({ standIn }) => standIn));
  return [
    ...new Set(
      modes.flatMap(({ run }) => toolsNote(run.server, usesTools(run.scenario), tariff?.listing)),
    ),
    ...new Set(modes.flatMap(({ run }) => uncountedNote(run.scenario.uncounted))),
    ...modes.flatMap(doubtsAboutMode),
    ...modes.flatMap(doubtsAboutProgram),
    ...unpredicted,
    givenAway.length > 0 &&
      `On ${named(givenAway)} the question holds the answer, so the check proves nothing.`,
    standsIn &&
      "A turn with no reply line is counted with a stand-in of 30 tokens, plus its wrapper.",
    modes.some(({ run }) => tokenizerIn(run.server) !== "llama3" && dropsDefinitions(run)) &&
      "This model's template leaves the tool definitions out of a step.",
    asks > 0 &&
      `The totals leave out ${count(asks, "ask")}: an ask is a question put after the last turn.`,
    unplayed.length > 0 &&
      `The run did not get to ${listed(unplayed.map(({ mode }) => `"${mode}"`))}.`,
  ].filter((line) => typeof line === "string");
}

function dropsDefinitions({ scenario, sizes }: Run): boolean {
  return !!scenario.tools && (sizes.ending.get("tool") ?? 0) < 0;
}

export function doubtsAboutMode(compared: ComparedMode): string[] {
  const { label, mode, result, run, play, repeats } = compared;
  const spec = modesUsed(play).join() === mode ? specOf(mode) : undefined;
  const { complete } = result;
  const turns = turnsAndAsks(result);
  const budget = spec && needs(mode, "sizes") ? spec.window.n : Infinity;
  const overBudget = turns.filter(({ promptTokens }) => (promptTokens ?? 0) > budget);
  const onTop = spec ? wordDependent(spec).filter(({ shortens }) => !shortens) : [];
  // A remedy that puts dropped messages back hides whether the window dropped any.
  const isWindow =
    !!spec && spec.window.name !== "all" && onTop.every((row) => row.needs === "model");
  const last = repeats.at(-1)!;
  const isShort = !last.complete || repeats.length < run.settings.repeat;
  const stopped = isShort && !turnsAndAsks(last).at(-1)?.error && last;
  const filled = turns.filter(({ cutBy }) => cutBy === "context-window");
  const merged = turns.filter(({ cause }) => cause === "roles-merged");
  const isUntested =
    complete && isWindow && turns.length > 1 && !transcript(run, play).some(sendsFewer);
  return [
    isUntested && `${label} never dropped anything in this scenario, so its window was not tested.`,
    overBudget.length > 0 &&
      `${label} is over its budget of ${figure(budget)} on ${named(overBudget)}: ` +
        (onTop.length > 0
          ? `what ${listed(onTop.map(({ name }) => `+${name}`))} can add comes on top of it.`
          : "what must be sent exceeds it."),
    filled.length > 0 && `${label}: the context window cut the reply on ${named(filled)}.`,
    merged.length > 0 && `${label} is unchecked, because servers join two messages of one role.`,
    stopped &&
      `${label} stopped after turn ${turnsAndAsks(stopped).length}` +
        `${run.settings.repeat > 1 ? ` of repeat ${stopped.repeat}` : ""}. --resume finishes it.`,
  ].filter((line) => typeof line === "string");
}

/** A result that +mask shortens keeps its place, so only the window makes a request shorter. */
function sendsFewer({ sources, messagesBefore, arrived }: PlayedTurn): boolean {
  return sources().length < messagesBefore + arrived.length;
}

/** The doubts, and after them what is worth knowing but changes no figure. */
export function everyNote(comparison: Comparison): string[] {
  const { modes } = comparison;
  const ofEach = modes.flatMap(({ label, mode, result }) => {
    const cut = turnsAndAsks(result).filter(({ cutBy }) => cutBy === "reply-limit");
    return [
      ...remediesOf(mode).map(({ caveat }) => caveat && `${label} ${caveat}.`),
      cut.length > 0 && `${label}: the reply limit cut the reply on ${named(cut)}.`,
    ];
  });
  return [
    ...doubtsAbout(comparison),
    ...ofEach,
    modes.some(({ run }) => run.quirks.has("refuses-opening-reply")) &&
      "The server refused a probe that opens on a reply, so sizes take the wrappers of a user message and a reply as equal.",
    modes.some(({ repeats }) => repeats.length > 1) && "Tokens are means over the repeats.",
    modes.some(({ summaryTokens }) => summaryTokens !== 0) &&
      '"Of all" counts the summary calls too.',
  ].filter((line) => typeof line === "string");
}

function named(turns: TurnResult[]): string {
  return turnsNamed([...new Set(turns.map(({ turn }) => turn))]);
}
