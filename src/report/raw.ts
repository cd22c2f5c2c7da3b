import { splitSystem } from "../message.ts";
import type { Play, Run } from "../store/run.ts";
import { sentMessages, transcript } from "../store/transcript.ts";
import type { Exchange } from "../store/transcript.ts";
import { code, heading, text } from "./report.ts";
import type { Block, Report } from "./report.ts";
import { inspection } from "./inspect.ts";

export function rawReport(run: Run, play: Play, turn: number): Report {
  const exchange = transcript(run, play)[turn - 1]!;
  const { response, reply, error } = exchange.record;
  const request = rawRequest(run, exchange);
  const pretty = (value: unknown): string => JSON.stringify(value, null, 2);
  const answer: Block[] = response
    ? [
        text("The reply was streamed in pieces. Here they are joined, beside the closing fields."),
        code(pretty({ message: { role: "assistant", content: reply }, ...response })),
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
  return inspection(run, `${play.mode}, turn ${turn}`, blocks, csv, {
    request,
    reply,
    response: response ?? null,
  });
}

function rawRequest(run: Run, exchange: Exchange): object {
  const messages = sentMessages(exchange);
  const { request, error } = exchange.record;
  const fields = error ? {} : request;
  if (run.server.provider !== "anthropic") return { ...fields, messages };
  const { system, rest } = splitSystem(messages);
  return { ...fields, ...(system && { system }), messages: rest };
}
