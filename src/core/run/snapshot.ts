import { FORMAT_VERSION, headerSchema } from "./format.ts";
import type { Entry } from "./format.ts";
import type { Run } from "./run.ts";
import { LineWriter } from "./texts.ts";

/**
 * A run as the lines that `parseRun` reads, for a page that may be handed on. It leaves out the
 * server's address, the raw fields of each request, and the turns of modes that are not shown.
 */
export function snapshotOf(run: Run, modes = run.modes): string {
  const server = { ...run.server, url: null };
  const header = headerSchema.parse({ ...run, formatVersion: FORMAT_VERSION, server });
  const scenario = run.kind === "chat" ? { ...run.scenario, turns: [] } : run.scenario;
  const isShown = (entry: Entry): boolean =>
    entry.type === "turn"
      ? modes.includes(run.plays[entry.play]!.mode)
      : entry.type !== "resume" && entry.type !== "end";
  const ending: Entry[] = run.status === "unfinished" ? [] : [{ type: "end", status: run.status }];
  const entries: Entry[] = [
    { type: "scenario", scenario },
    ...run.entries.filter(isShown),
    ...ending,
  ];

  const writer = new LineWriter();
  return `${JSON.stringify(header)}\n${entries.map((entry) => writer.write(withoutRawFields(entry))).join("")}`;
}

export function withoutRawFields(entry: Entry): Entry {
  if (entry.type !== "turn") return entry;
  const requests = entry.requests.map((made) =>
    made.reply
      ? { ...made, reply: { ...made.reply, request: undefined, response: undefined } }
      : made,
  );
  return { ...entry, requests };
}
