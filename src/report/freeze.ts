// Writes a run as a scenario file, with the model's replies as its `reply` lines.
import { UsageError } from "../core/errors.ts";
import type { Message } from "../core/message.ts";
import { takesReplyLine } from "../core/run/run.ts";
import type { Play, Run } from "../core/run/run.ts";
import { arrivalsOf } from "../core/run/session.ts";
import { transcript } from "../core/run/transcript.ts";
import { isStored } from "../core/scenario.ts";
import type { Turn } from "../core/scenario.ts";
import { visible } from "./formats/cells.ts";
import { writeScenario } from "./formats/scenario-file.ts";
import { describeSource } from "./source.ts";

export function freezeScenario(run: Run, play: Play): string {
  const { system, tools, greeting = [] } = run.scenario;
  const answered = transcript(run, play).filter(({ record }) => !record.error);
  const turns = run.scenario.turns.flatMap((turn, at) => {
    const reply = takesReplyLine(run, turn) ? turn.reply : answered[at]?.reply?.text;
    const previous = run.scenario.turns[at - 1];
    return isStored(turn) ? typedTurn({ ...turn, reply: reply || undefined }, previous) : [];
  });
  const asks = run.scenario.turns.filter(({ isAsk }) => isAsk).map((ask) => typedTurn(ask));
  refuseUnless(/^(assistant)?$/, greeting);
  const origin = `Frozen from a run under ${play.mode}. ${describeSource(run)}`;
  const file = writeScenario({
    ...run.scenario,
    system: system || undefined,
    tools: tools?.map(({ function: tool }) => ({
      ...tool,
      parameters: JSON.stringify(tool.parameters),
    })),
    greeting: greeting[0]?.content,
    turns,
    asks: asks.length > 0 ? asks : undefined,
  });
  return `# ${visible(origin.replace(/\p{Cc}/gu, " "))}\n\n${file}`;
}

/** A turn as a person would type it in a scenario file. */
function typedTurn(turn: Turn, previous?: Turn): object {
  const { session, reply, calls, recall, expect, evidence, group } = turn;
  const arrived = arrivalsOf(turn);
  refuseUnless(/^(tool)*(system)?(user)+$|^(tool)+(system)?$/, arrived);
  const textsOf = (wanted: string): string[] =>
    arrived.filter(({ role }) => role === wanted).map(({ content }) => content);
  // A log names the call that each result answers, and a file pairs them by their order.
  const placeOfCall = ({ tool_call_id }: Message): number =>
    previous?.calls?.findIndex(({ id }) => id === tool_call_id) ?? 0;
  const results = arrived
    .filter(({ role }) => role === "tool")
    .sort((a, b) => placeOfCall(a) - placeOfCall(b));
  const ifAny = (texts: string[]): string[] | undefined => (texts.length > 0 ? texts : undefined);
  const plainItems = (items?: string[][]): unknown =>
    items?.map((item) => (item.length > 1 ? item : item[0]));
  return {
    results: ifAny(results.map(({ content }) => content)),
    systemNote: textsOf("system")[0],
    before: ifAny(textsOf("user").slice(0, -1)),
    user: textsOf("user").at(-1),
    session,
    reply,
    calls: calls?.map(({ function: call }) => ({
      ...call,
      arguments: call.arguments || undefined,
    })),
    recall: plainItems(recall),
    evidence,
    group,
    expect: expect && {
      ...expect,
      contains: plainItems(expect.contains),
      excludes: plainItems(expect.excludes),
    },
  };
}

function refuseUnless(roles: RegExp, messages: readonly Message[]): void {
  if (roles.test(messages.map(({ role }) => role).join(""))) return;
  throw new UsageError(
    "This conversation has messages in an order that a scenario file cannot hold. Play the log itself.",
  );
}
