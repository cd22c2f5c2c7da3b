// Passes each request of a watched program to the backend, and records it once it has its answer.
import { EventEmitter, once } from "node:events";
import { settingsOf, WATCHED } from "../../core/defaults.ts";
import { messageOf, ModelError, UsageError } from "../../core/errors.ts";
import { hashOf } from "../../core/hash.ts";
import { LIMITS } from "../../core/limits.ts";
import type { Message } from "../../core/message.ts";
import type { ChatModel } from "../../core/model.ts";
import type { Reply } from "../../core/reply.ts";
import type { Heard } from "../../core/run/format.ts";
import { Numbering } from "../../core/run/numbering.ts";
import { newRun } from "../../core/run/run.ts";
import type { Recorder, Run } from "../../core/run/run.ts";
import { questionOf } from "../../core/run/seen-chat.ts";
import { asTyped, usualModes } from "../../core/scenario.ts";
import type { Scenario, Turn } from "../../core/scenario.ts";
import { excerpt, figure, redacted } from "../../core/words.ts";
import type { ProgramRequest } from "../../providers/served/request.ts";
import { serverFor } from "./backend.ts";
import type { Arrival, Backend } from "./backend.ts";

interface Events {
  /** A request has begun or ended. */
  change: [];
  answered: [messages: Message[], reply: Reply];
  failed: [problem: string];
}

interface Setup {
  scenario: Scenario | undefined;
  backend: Backend;
  recorderFor(run: Run): Recorder;
}

export class Recording extends EventEmitter<Events> {
  /** There is none until the first request has said which model the program uses. */
  recorder: Recorder | undefined;
  underWay = 0;
  /** Requests that are over, however they ended. */
  ended = 0;
  /** The last of the scenario's lines whose request is over, from 1. */
  lastLine = 0;
  /** How many requests `watch` itself has refused since it last passed one on. */
  refusals = 0;
  /** Set once a scenario's last line has been typed and answered. */
  isInputOver = false;
  /** The keys that the program has sent, so that they can be left out of what is printed and saved. */
  readonly keys = new Set<string>();
  readonly #setup: Setup;
  readonly #turns: Turn[];
  readonly #numbering = new Numbering();
  /** The scenario's line that comes next, from 0. */
  #nextLine = 0;
  /** For each model that has answered, the last request that it answered. */
  readonly #lastByModel = new Map<string, ProgramRequest>();
  #hasExtras = false;

  constructor(setup: Setup) {
    super();
    this.#setup = setup;
    this.#turns = setup.scenario?.turns ?? [];
  }

  /** How many requests have been recorded. Those that `watch` refused are not. */
  get recorded(): number {
    return this.recorder?.run.entries.length ?? 0;
  }

  get hasAnswers(): boolean {
    return this.#lastByModel.size > 0;
  }

  /**
   * The model that can measure the messages. There is none if several models answered, or if a
   * request held more than text, since sizes would not then add up.
   */
  counter(): ChatModel | undefined {
    const [only, another] = this.#lastByModel.values();
    return only && !another && !this.#hasExtras ? this.#setup.backend.counterLike(only) : undefined;
  }

  async whenIdle(): Promise<void> {
    while (this.underWay > 0) await once(this, "change");
  }

  async hear(arrival: Arrival, request: ProgramRequest): Promise<Response> {
    const { backend } = this.#setup;
    // With no messages, a request only has Ollama load the model.
    if (request.messages.length === 0) {
      const { response, reply } = await backend.chat(arrival, request);
      reply.catch(() => {});
      return response;
    }
    if (this.recorded >= LIMITS.turns) {
      throw new UsageError(`One watch takes at most ${figure(LIMITS.turns)} requests.`);
    }
    const question = questionOf(request.messages);
    if (this.isInputOver && question.content.trim() === "") {
      throw new UsageError("The question is empty. Leave the loop when the input has ended.");
    }
    for (const key of keysIn(arrival)) this.keys.add(key);
    const line = this.#lineOf(question);
    const answering = backend.chat(arrival, request, line && this.#turns[line.number - 1]);
    this.underWay++;
    this.emit("change");
    void answering
      .then(({ reply }) => reply)
      .then(
        (reply) => this.#save(request, { line, reply }),
        // Any other failure is our own refusal, which the listener reports.
        (error: unknown) =>
          error instanceof ModelError &&
          this.#save(request, {
            line,
            error: excerpt(redacted(messageOf(error), this.keys), 240),
          }),
      )
      .finally(() => {
        this.underWay--;
        this.emit("change");
      });
    return (await answering).response;
  }

  refused(problem: string): void {
    this.ended++;
    this.refusals++;
    this.emit("failed", problem);
    this.emit("change");
  }

  #save(request: ProgramRequest, outcome: Pick<Heard, "line" | "reply" | "error">): void {
    const { messages, body, extras } = request;
    const { reply, error } = outcome;
    const { fresh, sent } = this.#numbering.pack(messages);
    this.#numbering.add(fresh);
    this.ended++;
    this.refusals = 0;
    this.lastLine = Math.max(this.lastLine, outcome.line?.number ?? 0);
    (this.recorder ??= this.#open(request)).add({
      type: "heard",
      fresh: fresh as Message[],
      sent,
      user: typeof body.user === "string" ? body.user : undefined,
      extras: extras.length > 0 ? extras : undefined,
      hash: reply?.promptTokens === null ? hashOf(messages) : undefined,
      ...outcome,
    });
    if (!reply) return void this.emit("failed", `${error}.`);
    this.#lastByModel.set(serverFor(this.#setup.backend, request).model, request);
    this.#hasExtras ||= extras.length > 0;
    this.emit("answered", messages, reply);
  }

  #open(first: ProgramRequest): Recorder {
    const { scenario, backend, recorderFor } = this.#setup;
    const { system = "", facts = "", modes = usualModes(facts) } = scenario ?? {};
    const title = scenario ? `Your program, on ${scenario.name}` : "Your program";
    const setup = { modes: [WATCHED], server: serverFor(backend, first), settings: settingsOf({}) };
    const blank = { name: "watch", title, system, facts, modes, turns: [] };
    return recorderFor(newRun({ kind: "watch", ...setup }, blank));
  }

  /**
   * Finds the line of the scenario that a question asks. The line that is due may have words of the
   * program's own around it, but any other line must match exactly.
   */
  #lineOf({ content }: Message): Heard["line"] {
    const asked = asTyped(content).toLowerCase();
    const typed = (turn: Turn): string => asTyped(turn.user).toLowerCase();
    const next = this.#turns[this.#nextLine];
    const at =
      next && asked.includes(typed(next))
        ? this.#nextLine
        : this.#turns.findIndex((turn) => typed(turn) === asked);
    if (at < 0) return undefined;
    this.#nextLine = at + 1;
    const { session, recall, expect } = this.#turns[at]!;
    return { number: at + 1, session, recall, expect };
  }
}

function keysIn({ headers, path }: Arrival): string[] {
  const sent = Object.entries(headers).filter(([name]) => /auth|key|token/.test(name));
  const values = [
    ...sent.map(([, value]) => value.split(" ").at(-1)!),
    ...path.split(/[=&]/).slice(1),
  ];
  // A shorter value is a stand-in such as "ollama", and hiding it would garble the text.
  return values.filter((value) => value.length >= 8);
}
