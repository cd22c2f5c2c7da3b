// The views of `show` that look inside one mode of a saved run.
import { splitSystem, withSystem } from "../message.ts";
import type { Message } from "../message.ts";
import { usesReplyLines } from "../store/run.ts";
import type { Play, Run } from "../store/run.ts";
import { fromSpans } from "../store/spans.ts";
import { sentMessages, transcript } from "../store/transcript.ts";
import type { Exchange } from "../store/transcript.ts";
import { count, figure } from "../words.ts";
import { modelText } from "./dialogue.ts";
import { code, heading, tabulate, text } from "./report.ts";
import type { Block, Report, Table } from "./report.ts";
import { describeSource } from "./source.ts";

interface Listed extends Message {
  status: string;
  tokens: number | null;
}

/** Which stored messages one turn sent, and which it dropped. */
export function turnReport(run: Run, play: Play, turn: number): Report {
  const { record, stored, at } = transcript(run, play)[turn - 1]!;
  const sent = fromSpans(record.sent, stored);
  const position = new Map(stored.slice(0, at + 1).map((item, index) => [item, index]));
  const wasSent = new Set(sent);
  const dropped = [...position.keys()].filter((item) => !wasSent.has(item));

  const listed = withSystem(record.system, []).map((item) => list(run, item, "sent"));
  for (const item of sent) {
    const index = position.get(item) ?? -1;
    while (dropped[0] && position.get(dropped[0])! < index)
      listed.push(list(run, dropped.shift()!, "dropped"));
    listed.push(list(run, item, "sent"));
  }
  listed.push(...dropped.map((item) => list(run, item, "dropped")));

  const { promptTokens, system } = record;
  const sentCount = listed.filter(({ status }) => status === "sent").length;
  const fixed = system === "" ? run.sizes.system.get("") : undefined;
  const summary =
    `${count(sentCount, "message")} sent and ${listed.length - sentCount} dropped: ` +
    `${promptTokens === null ? "an unknown number of" : figure(promptTokens)} prompt tokens` +
    `${fixed ? `, ${fixed} of them the template's fixed part` : ""}.`;
  const answer =
    record.reply === null
      ? []
      : [{ kind: "dialogue", rows: [["model", modelText(record)]] } as Block];
  return listing(run, `${play.mode}, turn ${turn}`, listed, [...answer, text(summary)], {
    mode: play.mode,
    turn,
    promptTokens,
    reply: record.reply,
  });
}

/** Everything that the application had stored when the conversation ended. */
export function historyReport(run: Run, play: Play): Report {
  const sessions = new Map(transcript(run, play).map(({ stored, turn }) => [stored, turn.session]));
  const listed = [...sessions].flatMap(([stored, session]) =>
    withSystem(run.scenario.system, stored)
      .filter(({ content }) => content !== "" || !usesReplyLines(run))
      .map((item) => list(run, item, session ?? "stored")),
  );
  const summary = `${count(listed.length, "message")} stored. Sizes are measured only for those that were sent.`;
  return listing(run, `${play.mode}, the stored history`, listed, [text(summary)], {
    mode: play.mode,
  });
}

function list(run: Run, { role, content }: Message, status: string): Listed {
  return { status, role, tokens: run.sizes[role].get(content) ?? null, content };
}

function listing(
  run: Run,
  subject: string,
  messages: Listed[],
  summary: Block[],
  json: object,
): Report {
  const table = tabulate(messages, [
    { name: "Status", cell: ({ status }) => status },
    { name: "Role", cell: ({ role }) => role },
    { name: "Tokens", cell: ({ tokens }) => tokens },
    { name: "Text", cell: ({ content }) => content },
  ]);
  return report(run, subject, [{ kind: "dialogue", ...table }, ...summary], table, {
    ...json,
    messages,
  });
}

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
  return report(run, `${play.mode}, turn ${turn}`, blocks, csv, {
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

function report(run: Run, subject: string, summary: Block[], csv: Table, json: object): Report {
  const { provider, model } = run.server;
  return {
    source: [describeSource(run)],
    title: `${run.scenario.title} (${subject})`,
    details: [],
    summary,
    csv: { columns: ["Provider", ...csv.columns], rows: csv.rows.map((row) => [provider, ...row]) },
    json: { provider, model, replay: run.settings.replay, ...json },
  };
}
