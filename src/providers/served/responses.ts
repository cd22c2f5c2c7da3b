// What `watch` answers by itself, in the form that each kind of client expects.
import type { Dialect, ProgramRequest } from "./request.ts";

interface ScriptedReply {
  text: string;
  promptTokens: number;
  replyTokens: number;
}

export function errorResponse(dialect: Dialect, status: number, problem: string): Response {
  const message = `history-lab watch: ${problem}`;
  const type = status < 500 ? "invalid_request_error" : "server_error";
  const error = dialect === "ollama" ? message : { message, type, param: null, code: null };
  return Response.json({ error }, { status });
}

export function replyResponse(request: ProgramRequest, reply: ScriptedReply): Response {
  return (request.dialect === "ollama" ? asOllama : asOpenAi)(request, reply);
}

function asOllama({ body, isStreamed }: ProgramRequest, reply: ScriptedReply): Response {
  const chunk = (content: string, done: boolean): object => ({
    model: body.model,
    created_at: new Date().toISOString(),
    message: { role: "assistant", content },
    done,
  });
  const last = (content: string): object => ({
    ...chunk(content, true),
    done_reason: "stop",
    prompt_eval_count: reply.promptTokens,
    eval_count: reply.replyTokens,
  });
  if (!isStreamed) return Response.json(last(reply.text));
  const chunks = [...wordsOf(reply).map((word) => chunk(word, false)), last("")];
  const lines = chunks.map((one) => `${JSON.stringify(one)}\n`);
  return new Response(lines.join(""), { headers: { "content-type": "application/x-ndjson" } });
}

function asOpenAi({ body, isStreamed }: ProgramRequest, reply: ScriptedReply): Response {
  const created = Math.floor(Date.now() / 1000);
  const head = { id: `chatcmpl-${crypto.randomUUID()}`, created, model: body.model };
  const usage = {
    prompt_tokens: reply.promptTokens,
    completion_tokens: reply.replyTokens,
    total_tokens: reply.promptTokens + reply.replyTokens,
  };
  if (!isStreamed) {
    const message = { role: "assistant", content: reply.text };
    const choices = [{ index: 0, message, finish_reason: "stop" }];
    return Response.json({ ...head, object: "chat.completion", choices, usage });
  }
  const chunk = (content: string, finish_reason: string | null): object => ({
    choices: [{ index: 0, delta: { role: "assistant", content }, finish_reason }],
  });
  const chunks = [
    ...wordsOf(reply).map((word) => chunk(word, null)),
    chunk("", "stop"),
    // A program that did not ask for this chunk would fail on its empty list of choices.
    ...(Object(body.stream_options).include_usage ? [{ choices: [], usage }] : []),
  ];
  const events = chunks.map((one) =>
    JSON.stringify({ ...head, object: "chat.completion.chunk", ...one }),
  );
  const text = [...events, "[DONE]"].map((event) => `data: ${event}\n\n`).join("");
  return new Response(text, { headers: { "content-type": "text/event-stream" } });
}

function wordsOf({ text }: ScriptedReply): string[] {
  return text.split(/(?= )/);
}

/** What clients ask before they chat. With no server behind it, `watch` has this one model. */
export function aboutResponse(path: string, model: string): Response {
  const details = { format: "gguf", family: "llama", parameter_size: "", quantization_level: "" };
  const installed = { name: model, model, modified_at: new Date(0), size: 0, digest: "", details };
  const listed = { id: model, object: "model", created: 0, owned_by: "history-lab" };
  if (path === "/") return new Response("Ollama is running");
  if (path === "/api/version") return Response.json({ version: "0.0.0" });
  if (path === "/api/show") {
    return Response.json({ template: "", details, model_info: {}, capabilities: ["completion"] });
  }
  if (path === "/v1/models") return Response.json({ object: "list", data: [listed] });
  return Response.json(path.startsWith("/v1/") ? listed : { models: [installed] });
}
