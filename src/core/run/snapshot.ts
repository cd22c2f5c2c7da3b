// Makes the copy of a run that an HTML page carries.
import { named, replyMessage, textWithName } from "../message.ts";
import type { Reply } from "../reply.ts";
import { FORMAT_VERSION, headerSchema } from "./format.ts";
import type { Entry, TurnRecord } from "./format.ts";
import type { Run } from "./run.ts";
import { arrivalsOf } from "./session.ts";
import { LineWriter } from "./texts.ts";

/**
 * Writes the lines that `parseRun` reads, for a page that may be handed on. It leaves out the
 * server's address, the raw fields of each request, and all trace of modes that are not shown.
 */
export function snapshotOf(run: Run, modes = run.modes): string {
  const server = { ...run.server, url: null };
  const names = run.modes.map((mode) => (modes.includes(mode) ? mode : "not-shown"));
  const header = headerSchema.parse({
    ...run,
    formatVersion: FORMAT_VERSION,
    modes: names,
    server,
  });
  const scenario = run.kind === "experiment" ? run.scenario : { ...run.scenario, turns: [] };
  // A size is saved under its text, so it would give away what a mode that is not shown sent.
  const texts = modes.length < run.modes.length ? textsShown(run, modes) : undefined;
  const isShown = (entry: Entry): boolean => {
    if (entry.type === "turn") return modes.includes(run.plays[entry.play]!.mode);
    if (entry.type === "size" && entry.role !== "ending") return !texts || texts.has(entry.content);
    return entry.type !== "resume" && entry.type !== "end";
  };
  const ending: Entry[] = run.status === "unfinished" ? [] : [{ type: "end", status: run.status }];
  const entries: Entry[] = [
    { type: "scenario", scenario },
    ...run.entries.filter(isShown),
    ...ending,
  ];

  const writer = new LineWriter();
  return `${JSON.stringify(header)}\n${entries.map((entry) => writer.write(withoutRawFields(entry))).join("")}`;
}

function textsShown({ scenario, plays }: Run, modes: string[]): Set<string | null | undefined> {
  const scripted = scenario.turns.flatMap((turn) => {
    const reply = replyMessage(turn.reply ?? "", turn.calls);
    return [...arrivalsOf(turn), reply, named(reply, turn.replyName)];
  });
  const played = plays.filter(({ mode }) => modes.includes(mode)).flatMap(({ turns }) => turns);
  return new Set([
    ...["", scenario.system],
    ...[...(scenario.greeting ?? []), ...scripted].map(textWithName),
    ...played.flatMap(textsOf),
  ]);
}

function textsOf({ requests, standIn }: TurnRecord): (string | null | undefined)[] {
  const sent = requests.flatMap((made) =>
    made.purpose === "reply"
      ? [
          made.system,
          ...made.fresh.map((from) => (typeof from === "number" ? null : textWithName(from))),
        ]
      : [],
  );
  return [standIn, ...sent, ...requests.map(({ reply }) => reply?.text)];
}

export function withoutRawFields(entry: Entry): Entry {
  const plain = <Made extends { reply?: Reply }>(made: Made): Made =>
    made.reply
      ? { ...made, reply: { ...made.reply, request: undefined, response: undefined } }
      : made;
  if (entry.type === "heard") return plain(entry);
  return entry.type === "turn" ? { ...entry, requests: entry.requests.map(plain) } : entry;
}
