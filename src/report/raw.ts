// The view of `show --raw`: one turn's request and response as JSON.
import { withSystem } from "../core/message.ts";
import type { Play, Run } from "../core/run/run.ts";
import { transcript } from "../core/run/transcript.ts";
import type { PlayedTurn } from "../core/run/transcript.ts";
import { inspectionReport } from "./inspect.ts";
import { code, heading, text } from "./report.ts";
import type { Block, Report } from "./report.ts";

export function rawReport(run: Run, play: Play, turn: number): Report {
  const played = transcript(run, play)[turn - 1]!;
  const { response, text: reply = null, reasoning } = played.reply ?? {};
  const { error } = played.record;
  const request = rawRequest(run, played);
  const pretty = (value: unknown): string => JSON.stringify(value, null, 2);
  const answer: Block[] = response
    ? [
        text("The reply was streamed in pieces. Here they are joined, beside the closing fields."),
        code(pretty({ message: { role: "assistant", content: reply, reasoning }, ...response })),
      ]
    : [
        text(
          error
            ? `None: ${error.message}.`
            : "None: no server was asked. The request shows only its messages.",
        ),
      ];
  const csv = {
    columns: ["Request", "Response"],
    rows: [[pretty(request), pretty(response ?? null)]],
  };
  const blocks = [heading("Request"), code(pretty(request)), heading("Response"), ...answer];
  return inspectionReport(run, `${play.mode}, turn ${turn}`, blocks, csv, {
    request,
    reply,
    reasoning: reasoning ?? null,
    response: response ?? null,
  });
}

function rawRequest(run: Run, { system, sent, reply }: PlayedTurn): object {
  return run.server.takesSystemApart
    ? { ...reply?.request, ...(system && { system }), messages: sent() }
    : { ...reply?.request, messages: withSystem(system, sent()) };
}
