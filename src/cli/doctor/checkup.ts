// What `doctor` looks at. Unlike a run, it never downloads a model, and never falls back to scripted.
import { DEFAULTS, settingsOf } from "../../core/defaults.ts";
import { messageOf, ModelError, UsageError } from "../../core/errors.ts";
import { message } from "../../core/message.ts";
import type { Context, Ui } from "../../core/ui.ts";
import { count, listed } from "../../core/words.ts";
import { startServer } from "../../node/ollama-server.ts";
import { connectOptionsOf } from "../../node/options.ts";
import type { RunOptions } from "../../node/options.ts";
import { checkFolder } from "../../node/runs/journal.ts";
import { parseAddress } from "../../providers/address.ts";
import { connect } from "../../providers/connect.ts";
import type { ConnectOptions, StartedServer } from "../../providers/connection.ts";
import { NothingListens } from "../../providers/failures.ts";
import { suggestBareName } from "../../providers/model-names.ts";
import { ollamaClient } from "../../providers/ollama.ts";
import { isRecentNode, LEAST_NODE } from "./node-version.ts";

export interface Finding {
  check: string;
  /** null when an earlier fault kept it from being tried. */
  ok: boolean | null;
  /** What was found, and for a fault, its fix. */
  detail: string;
  /** The lab's marked steps work without it. */
  optional: boolean;
}

const MODEL_CHECKS = ["Server", "Model", "Test request"];

/** `whileWorking` is called if a real model answers, before any server that was started is stopped. */
export async function checkMachine(
  options: RunOptions,
  { ui, signal }: Context,
  whileWorking: (options: RunOptions) => Promise<void>,
): Promise<Finding[]> {
  const passed: string[] = [];
  let fault: string | undefined;
  let started: StartedServer | undefined;
  const connecting = connectOptionsOf(options, settingsOf(options), 1, signal);
  try {
    if ((options.provider ?? "ollama") === "ollama") {
      const server = await findOllama(connecting, ui, (own) => (started = own));
      passed.push(server.detail);
      const model = installedModel(options.model ?? DEFAULTS.model, await server.models());
      passed.push(`${model} is installed.`);
      Object.assign(connecting, { provider: "ollama", model, host: started?.host ?? options.host });
    }
    await testRequest(connecting, ui, passed);
    const { provider, model, host } = connecting;
    if (provider !== "scripted") await whileWorking({ ...options, provider, model, host });
  } catch (error) {
    signal.throwIfAborted();
    if (!(error instanceof ModelError)) throw error;
    fault = `${error.message[0]?.toUpperCase()}${error.message.slice(1)}.`;
  } finally {
    await started?.stop();
  }
  const modelFindings = MODEL_CHECKS.map((check, at) => ({
    check,
    ok: at < passed.length ? true : at === passed.length ? false : null,
    detail: passed[at] ?? (at === passed.length ? fault! : "Not tried."),
    optional: true,
  }));
  return [nodeFinding(), ...modelFindings, folderFinding(options.results ?? DEFAULTS.results)];
}

async function findOllama(
  options: ConnectOptions,
  ui: Ui,
  onStart: (server: StartedServer) => void,
): Promise<{ detail: string; models(): Promise<string[]> }> {
  const open = async (
    host: string,
    source: string,
    detail?: string,
  ): ReturnType<typeof findOllama> => {
    const { api, attempt, url } = ollamaClient(
      { address: parseAddress(host, source) },
      options,
      ui,
    );
    const { version } = await attempt(() => api.version());
    return {
      detail: `Ollama ${version} ${detail ?? `answers at ${url}`}.`,
      models: async () => ((await attempt(() => api.list())).models ?? []).map(({ name }) => name),
    };
  };
  if (options.host) return open(options.host, "--host");
  if (options.env.OLLAMA_HOST?.trim()) return open(options.env.OLLAMA_HOST, "OLLAMA_HOST");
  try {
    return await open("127.0.0.1", "the default");
  } catch (error) {
    if (!(error instanceof NothingListens)) throw error;
  }
  const started = await startServer(options);
  if (!started) {
    throw new ModelError(
      "unavailable",
      "there is no Ollama here. Install it from https://ollama.com/download, or name a server with --host",
    );
  }
  onStart(started);
  return open(
    started.host,
    "the server that was started",
    "is installed, and starts when it is needed",
  );
}

function installedModel(wanted: string, names: string[]): string {
  const found = names.find((name) =>
    [wanted, `${wanted}:latest`].some((spelling) => spelling.toLowerCase() === name.toLowerCase()),
  );
  if (found) return found;
  const fix = suggestBareName(wanted) ?? `Get it with: ollama pull ${wanted}`;
  const others = names.length ? `\nOr name one that is, with --model: ${listed(names, "or")}` : "";
  throw new ModelError("unavailable", `the model ${wanted} is not installed.\n${fix}${others}`);
}

async function testRequest(options: ConnectOptions, ui: Ui, passed: string[]): Promise<void> {
  const connection = await connect(options, ui);
  try {
    const { provider, model, url } = connection.server;
    if (provider === "scripted") passed.push("None is needed.", "None: the replies are scripted.");
    ui.progress(`Asking ${model}`);
    const messages = [message("user", "Say hello.")];
    const { text, promptTokens } = await connection.chat({ messages, maxTokens: 16 });
    if (passed.length === 0) passed.push(`${provider} answers at ${url}.`, `${model} is served.`);
    if (provider !== "scripted" && (promptTokens === null || !text)) {
      const lack = promptTokens === null ? "no count of prompt tokens" : "no text";
      throw new ModelError("broken", `the reply has ${lack}. Try another model or server`);
    }
    const who = provider === "scripted" ? "The tokenizer" : "The model replied, and the server";
    passed.push(`${who} counted ${count(promptTokens!, "prompt token")}.`);
  } finally {
    await connection.stop?.();
  }
}

function nodeFinding(): Finding {
  const { node } = process.versions;
  const ok = isRecentNode(node);
  const fix = ok ? "" : ` Install ${LEAST_NODE} or later from https://nodejs.org.`;
  return { check: "Node", ok, detail: `This is version ${node}.${fix}`, optional: false };
}

function folderFinding(folder: string): Finding {
  const finding = { check: "Results folder", optional: false };
  try {
    checkFolder(folder);
    return { ...finding, ok: true, detail: `Runs can be saved in ${folder}.` };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return { ...finding, ok: false, detail: messageOf(error) };
  }
}
