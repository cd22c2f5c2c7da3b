// Puts into words what a watched program does with its history, and what is wrong with that.
import type { ComparedMode } from "../analysis/comparison.ts";
import type { Diagnosis } from "../analysis/program/diagnosis.ts";
import type { FaultName } from "../analysis/program/faults.ts";
import type { Match } from "../analysis/program/matches.ts";
import { isSameMode } from "../analysis/window-formula.ts";
import { transcript } from "../core/run/transcript.ts";
import { count, figure, listed, turnsNamed } from "../core/words.ts";
import { describeMode } from "../modes/names.ts";
import { inBrief, messagesAt } from "./conversation.ts";
import type { Block } from "./report.ts";
import { turnsToShow } from "./turn-table.ts";

const ADVICE: Record<FaultName, string> = {
  "replies-not-stored":
    'The model is never sent its replies as its own. After each request, append {"role": "assistant", "content": reply} to your list.',
  "question-sent-twice":
    "The new question is in the request twice. Append it to your list, or add it when you send, but not both.",
  "system-repeated":
    "The system message is sent more than once. Add it once, before the loop, or put it in front of each request without storing it.",
  "system-dropped":
    "The system message has been cut off, so the model loses its instructions. Keep it out of the list that you trim, and put it in front of each request.",
  "sessions-mixed":
    "One user's messages are sent in another user's request. Keep a list for each user, such as in a dictionary by their id.",
};

/** The answer: what it cost, and which mode it is. */
export function programVerdict({ result, costTokens }: ComparedMode, diagnosis: Diagnosis): string {
  const requests = count(result.turns.length, "request");
  const chats = new Set(result.turns.map(({ session }) => session)).size;
  const tokens = costTokens === null ? "" : `${figure(costTokens)} prompt tokens in `;
  const cost = `Your program sent ${tokens}${requests}${chats > 1 ? `, in ${chats} chats` : ""}.`;
  const faults = diagnosis.faults.map(({ name }) => name);
  if (faults.length > 0) {
    const problem = `It has ${faults.length > 1 ? "these faults" : "a fault"}: ${listed(faults)}.`;
    return `${cost} ${problem}`;
  }
  if (chats === result.turns.length) {
    return `${cost} That is too short to tell any two modes apart: ask it several things in one chat.`;
  }
  return `${cost} ${whichMode(diagnosis)}`;
}

function whichMode(diagnosis: Diagnosis): string {
  const { windows, hasOneSystemText, fixedMessages, pastesHistory } = diagnosis;
  if (pastesHistory)
    return "It pastes the earlier turns into one text, which no built-in mode does.";
  const [plainest, ...others] = windows;
  if (!plainest)
    return "No built-in mode was found that sends just these requests. That need not be a bug: see whether each turn sent what you meant it to.";
  const [name, ...wider] = plainest.names as [string, ...string[]];
  const apart = [
    ...(hasOneSystemText ? [] : ["a system text that changes (which also defeats a cache)"]),
    ...(fixedMessages > 0 ? [count(fixedMessages, "fixed opening message")] : []),
  ];
  const does = apart.length > 0 ? `Apart from ${listed(apart)}, it works as` : "It works as";
  const same = others.flatMap(({ names }) => names.filter((other) => isSameMode(other, name)));
  const rivals = [{ ...plainest, names: wider }, ...others].filter(
    // Every budget that is small enough works as `none`, however long the chat.
    ({ names }) => name !== "none" && !names.every((other) => same.includes(other)),
  );
  return (
    `${does} ${name}: it ${describeMode(name)}.` +
    (rivals.length > 0
      ? ` The chat was too short to tell that from ${describeRivals(rivals)}.`
      : "")
  );
}

function describeRivals(rivals: Match[]): string {
  const named = rivals.map(({ names }) =>
    names.length > 2 ? `${names[0]} to ${names.at(-1)}` : listed(names, "or"),
  );
  const isOpenEnded = rivals.some((rival) => rival.isOpenEnded);
  return listed(isOpenEnded ? [...named, "a wider window"] : named, "or");
}

/** Each fault, with what to do about it and the request that shows it. */
export function faultsInWords({ run, play, diagnosis }: ComparedMode): string[] {
  return (diagnosis?.faults ?? []).map(({ name, turn }) => {
    const sent = inBrief(messagesAt(run, transcript(run, play), turn - 1), "sent");
    return `${name}. ${ADVICE[name]}\nRequest ${turn} sent: ${sent}.`;
  });
}

/** If the program matches no mode, the messages of each turn are listed instead. */
export function sentAndDropped({ run, play, diagnosis }: ComparedMode, mostTurns: number): Block[] {
  if (!diagnosis || diagnosis.windows.length > 0) return [];
  const turns = transcript(run, play);
  const rows = turnsToShow(turns.length, mostTurns).map((at) => {
    const messages = messagesAt(run, turns, at);
    const dropped = inBrief(messages, "dropped");
    return [at + 1, `sent ${inBrief(messages, "sent")}${dropped && `; dropped ${dropped}`}`];
  });
  return [{ kind: "dialogue", caption: "The messages of each turn", rows }];
}

export function doubtsAboutProgram({ diagnosis, result, run }: ComparedMode): (string | false)[] {
  if (!diagnosis) return [];
  const { failures, extras, countedLater, addsMessages, pastesHistory, faults } = diagnosis;
  const asides = run.scenario.turns.flatMap(({ isAside }, at) => (isAside ? at + 1 : []));
  const isUnsized = result.turns.every(({ predictedTokens }) => predictedTokens === null);
  const why = extras.length > 0 ? `The requests hold ${listed(extras)}, so sizes` : "Sizes";
  const askForCounts = 'Ask for counts with stream_options={"include_usage": True}.';
  return [
    failures.length > 0 &&
      `${count(failures.length, "request")} failed, and ${failures.length > 1 ? "are" : "is"} left out. The last time, ${failures.at(-1)}.`,
    run.status !== "complete" &&
      "The program or the watch did not end properly, so this may be only a part.",
    (addsMessages || pastesHistory) &&
      faults.length === 0 &&
      "A prediction of another mode would not allow for the text that the program adds.",
    asides.length > 0 &&
      `The program kept nothing of ${turnsNamed(asides)}, as with a retry or a side call. That is in the totals, but not in the naming of the mode.`,
    isUnsized &&
      `${why} were not measured. A token budget could not be tried, and no mode can be predicted.`,
    countedLater > 0 &&
      `The server counted ${count(countedLater, "prompt")} afterwards, since a stream came with no count.`,
    result.turns.some(({ cause }) => cause === "no-count") &&
      `A stream has no count unless it is asked for. ${askForCounts}`,
  ];
}
