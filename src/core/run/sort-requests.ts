// Sorts a program's requests into chats. A request belongs to the chat whose messages it resends,
// and one that resends nothing opens a new chat. A first pass takes each request as it comes. A
// second uses what only the whole watch can show.
import { splitSystem } from "../message.ts";
import type { Message } from "../message.ts";
import type { Reply } from "../reply.ts";
import type { Heard } from "./format.ts";
import type { Source } from "./numbering.ts";
import { looseKey, questionOf, SeenChat } from "./seen-chat.ts";

export type Answered = Heard & { messages: Message[]; reply: Reply };

export interface Sorted {
  request: Answered;
  chat: SeenChat;
  /** The place of its question in the chat's history. */
  place: number;
  /** Where each of its messages came from. */
  sources: Source[];
  /** The newest place that it resends, or -1. */
  newestResent: number;
  /** The program did not keep it, as when it asks again, or asks for a title. */
  isAside: boolean;
}

interface Hindsight {
  /** Requests that resend nothing, and yet carry on their user's last chat. */
  carryOn: Set<Answered>;
  asides: Set<Answered>;
}

export function sortIntoChats(requests: Answered[]): Sorted[] {
  const first = sort(requests, { carryOn: new Set(), asides: new Set() });
  const hindsight = {
    carryOn: carryingOn(first),
    asides: new Set([...passedOver(first), ...askedTwoWays(first)]),
  };
  return hindsight.carryOn.size + hindsight.asides.size > 0 ? sort(requests, hindsight) : first;
}

function sort(requests: Answered[], { carryOn, asides }: Hindsight): Sorted[] {
  /** The chats in which each text was said. */
  const saidIn = new Map<string, Set<SeenChat>>();
  const lastOfUser = new Map<string | undefined, SeenChat>();

  return requests.map((request) => {
    const { messages, reply, line } = request;
    const user = line?.session ?? request.user;
    const last = lastOfUser.get(user);
    const followsInScript = !!line && !!last?.line && last.line < line.number;
    const isAside = asides.has(request);
    const carriesOn =
      followsInScript || carryOn.has(request) || isAside || last?.history.length === 0;
    const chat =
      chatResent(messages, user, saidIn) ?? (carriesOn ? last : undefined) ?? new SeenChat(user);
    if (line && !isAside) chat.line = line.number;
    // A request that is off the script does not interrupt a chat that is on it.
    if (chat.line || !last?.line) lastOfUser.set(user, chat);

    const located = chat.locate(messages);
    for (const key of isAside ? [] : chat.store(questionOf(messages), reply.text ?? "")) {
      saidIn.set(key, (saidIn.get(key) ?? new Set()).add(chat));
    }
    return { request, chat, ...located, isAside };
  });
}

/** Two chats can open with the same words. Then the one whose last turn was resent is taken. */
function chatResent(
  messages: Message[],
  user: string | undefined,
  saidIn: Map<string, Set<SeenChat>>,
): SeenChat | undefined {
  const keys = messages.toSpliced(messages.lastIndexOf(questionOf(messages)), 1).map(looseKey);
  const shared = new Map<SeenChat, number>();
  for (const key of keys) {
    for (const chat of saidIn.get(key) ?? []) {
      if (chat.user === user) shared.set(chat, (shared.get(chat) ?? 0) + 1);
    }
  }
  const newestSent = ({ history }: SeenChat): number =>
    history.slice(-2).filter((said) => keys.includes(looseKey(said))).length;
  const byLikelihood = (a: SeenChat, b: SeenChat): number =>
    shared.get(b)! - shared.get(a)! || newestSent(b) - newestSent(a);
  return [...shared.keys()].sort(byLikelihood)[0];
}

/**
 * Finds the requests that resend nothing, and yet do not open a new chat. A program that never
 * resends anything has a single chat. A program with a token budget has no room for history beside
 * a very long question, or on the turn after one. That is one longer than any history it has sent.
 */
function carryingOn(sorted: Sorted[]): Set<Answered> {
  const lengthOf = (messages: Message[]): number =>
    messages.reduce((sum, { role, content }) => sum + (role === "system" ? 0 : content.length), 0);
  const withHistory = sorted.filter(({ newestResent }) => newestResent >= 0);
  const longest = Math.max(-1, ...withHistory.map(({ request }) => lengthOf(request.messages)));
  const lastOfChat = new Map(sorted.map((one) => [one.chat, one]));

  const carrying = sorted.filter(({ request, place }, at) => {
    const before = sorted[at - 1];
    if (!before || place > 0 || request.line || lastOfChat.get(before.chat) !== before)
      return false;
    return (
      lengthOf([before.request, request].map(({ messages }) => questionOf(messages))) > longest
    );
  });
  return new Set(carrying.map(({ request }) => request));
}

/** Finds retries and calls for a summary. The chat goes on, but its next request leaves them out. */
function passedOver(sorted: Sorted[]): Set<Answered> {
  const asides = new Set<Answered>();
  const following = new Map<SeenChat, Sorted>();
  const furthest = new Map<SeenChat, number>();
  for (const one of sorted.toReversed()) {
    const { request, chat, place, newestResent } = one;
    const next = following.get(chat);
    const isPassedOver = !!next && next.newestResent >= 0 && next.newestResent < place;
    const goesOn =
      isPassedOver && (questionIn(next) === questionIn(one) || furthest.get(chat)! > place);
    const isOffScript = !!chat.line && !request.line && !next;
    if (newestResent >= 0 && (goesOn || isOffScript)) asides.add(request);
    following.set(chat, one);
    furthest.set(chat, Math.max(newestResent, furthest.get(chat) ?? -1));
  }
  return asides;
}

/** Some programs screen each question first, in a request with a system text of its own. */
function askedTwoWays(sorted: Sorted[]): Answered[] {
  const systemOf = ({ request }: Sorted): string => splitSystem(request.messages).system;
  const ofChats = new Set(sorted.filter(({ newestResent }) => newestResent >= 0).map(systemOf));
  return sorted.flatMap((one, at) => {
    const next = sorted[at + 1];
    const isSameQuestion =
      !!next && questionIn(next) === questionIn(one) && systemOf(next) !== systemOf(one);
    return isSameQuestion && !ofChats.has(systemOf(one)) ? one.request : [];
  });
}

function questionIn({ request }: Sorted): string {
  return questionOf(request.messages).content;
}
