// Cuts a log into turns. Each assistant message after the first user message was one request, and so
// is a last message that still awaits its reply.
import { LIMITS } from "../../core/limits.ts";
import { message } from "../../core/message.ts";
import type { Message } from "../../core/message.ts";
import { usualModes } from "../../core/scenario.ts";
import type { Turn } from "../../core/scenario.ts";
import type { Member, Uncounted } from "../../core/set.ts";
import { joinParts } from "../../core/system-parts.ts";
import { figure } from "../../core/words.ts";
import { readContent } from "./content.ts";
import { Unplayable } from "./found.ts";
import type { Log } from "./log.ts";
import { readMessages } from "./messages.ts";
import type { LoggedMessage } from "./messages.ts";
import { readTools } from "./tools.ts";

export function cutIntoTurns(log: Log, where: string): Member {
  const uncounted: Uncounted = {};
  const logged = readMessages(log.messages, uncounted);
  const firstUser = logged.findIndex(({ said }) => said.role === "user");
  if (logged.length === 0) throw new Unplayable("it has no message with anything in it");
  if (firstUser < 0) throw new Unplayable("it has no user message");

  // The system text comes first, then any greeting. A later system message opens the first exchange.
  const opening = logged.slice(0, firstUser).map(({ said }) => said);
  const greetingEnd = opening.findLastIndex(({ role }) => role !== "system") + 1 || firstUser;
  const system = opening.splice(0, leadingSystem(opening));
  const greeting = opening.slice(0, greetingEnd - system.length);
  const systemApart = readContent({ content: log.system }, "system", uncounted).trim();
  const systemParts = [message("system", systemApart), ...system].filter(({ content }) => content);

  const turns = turnsOf(logged.slice(greetingEnd));
  if (turns.length > LIMITS.turns) {
    throw new Unplayable(`it has over ${figure(LIMITS.turns)} requests, which is the limit`);
  }
  const tools = readTools(log.tools, uncounted);
  const scenario = {
    name: where,
    title: where,
    system: joinParts(systemParts),
    ...((systemParts.length > 1 || !!systemParts[0]?.name) && { systemParts }),
    facts: "",
    modes: usualModes(""),
    ...(tools.length > 0 && { tools }),
    ...(greeting.length > 0 && { greeting }),
    uncounted,
    turns,
  };
  return { where, scenario, uncounted };
}

function leadingSystem(messages: Message[]): number {
  const other = messages.findIndex(({ role }) => role !== "system");
  return other < 0 ? messages.length : other;
}

function turnsOf(logged: LoggedMessage[]): Turn[] {
  const turns: Turn[] = [];
  let arrived: Message[] = [];
  let latestMs: number | undefined;
  const request = (reply?: Message): void => {
    const turn = turnOf(arrived, turns.at(-1));
    if (reply && (reply.content || !reply.tool_calls)) turn.reply = reply.content;
    if (reply?.tool_calls) turn.calls = [...reply.tool_calls];
    if (reply?.name) turn.replyName = reply.name;
    if (latestMs !== undefined) turn.timeMs = latestMs;
    turns.push(turn);
    arrived = [];
  };
  for (const { said, timeMs } of logged) {
    latestMs = timeMs ?? latestMs;
    if (said.role === "assistant") request(said);
    else if (said.role !== "system" || said.content !== "") arrived.push(said);
  }
  if (arrived.some(({ role }) => role !== "system")) request();
  return turns;
}

/** [result, u1, u2, system] → before: [result, u1], user: u2, after: [system] */
function turnOf(arrived: Message[], previous: Turn | undefined): Turn {
  const at = arrived.findLastIndex(({ role }) => role === "user");
  const turn: Turn =
    at < 0 ? { user: previous?.user ?? "", isStep: true } : { user: arrived[at]!.content };
  if (arrived[at]?.name) turn.userName = arrived[at].name;
  if (at > 0) turn.before = arrived.slice(0, at);
  if (at + 1 < arrived.length) turn.after = arrived.slice(at + 1);
  return turn;
}
