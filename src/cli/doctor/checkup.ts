// What `doctor` looks at. Unlike a run, it never downloads a model, and never falls back to scripted.
import { DEFAULTS, settingsOf } from "../../core/defaults.ts";
import { ModelError, UsageError } from "../../core/errors.ts";
import { message } from "../../core/message.ts";
import type { Context } from "../../core/ui.ts";
import { count, listed } from "../../core/words.ts";
import { isRecentNode, LEAST_NODE } from "../../lab/course/node-version.ts";
import { connectOptionsOf } from "../../node/options.ts";
import type { CheckedOptions } from "../../node/options.ts";
import { checkFolder } from "../../node/runs/journal.ts";
import { connect } from "../../providers/connect.ts";
import type { ConnectOptions, StartedServer } from "../../providers/connection.ts";
import { findOllama } from "../../providers/find-ollama.ts";
import { suggestBareName } from "../../providers/model-names.ts";
import { modelNamed } from "../../providers/ollama-models.ts";
import { installedModels } from "../../providers/ollama.ts";
import type { OllamaClient } from "../../providers/ollama.ts";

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
const NO_OLLAMA =
  "there is no Ollama here. Install it from https://ollama.com/download, or name a server with --host";

/** `whileWorking` is called if a real model answers, before any server that was started is stopped. */
export async function checkMachine(
  options: CheckedOptions,
  context: Context,
  whileWorking: (options: CheckedOptions) => Promise<void>,
): Promise<Finding[]> {
  // The detail of each of MODEL_CHECKS that has passed so far.
  const passed: string[] = [];
  let fault: string | undefined;
  let started: StartedServer | undefined;
  const connecting = connectOptionsOf(options, settingsOf(options), 1, context);
  try {
    if ((options.provider ?? "ollama") === "ollama") {
      const ollama = await findOllama(connecting);
      if (!ollama) throw new ModelError("unavailable", NO_OLLAMA);
      const { client, version } = ollama;
      started = ollama.started;
      const state = started
        ? "is installed, and starts when it is needed"
        : `answers at ${client.url}`;
      passed.push(`Ollama ${version} ${state}.`);
      const model = await installedModel(client, options.model ?? DEFAULTS.model);
      passed.push(`${model} is installed.`);
      // Naming all three leaves `connect` nothing to download, and nothing to fall back from.
      Object.assign(connecting, { provider: "ollama", model, host: started?.host ?? options.host });
    }
    const writesReplies = await testRequest(connecting, passed);
    const { provider, model, host } = connecting;
    if (writesReplies) await whileWorking({ ...options, provider, model, host });
  } catch (error) {
    context.signal.throwIfAborted();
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
  return [nodeFinding(), ...modelFindings, folderFinding(options.results)];
}

async function installedModel(client: OllamaClient, wanted: string): Promise<string> {
  const installed = await installedModels(client);
  const found = modelNamed(installed, wanted);
  if (found) return found.name;
  const names = installed.map(({ name }) => name);
  const fix = suggestBareName(wanted) ?? `Get it with: ollama pull ${wanted}`;
  const others = names.length ? `\nOr name one that is, with --model: ${listed(names, "or")}` : "";
  throw new ModelError("unavailable", `the model ${wanted} is not installed.\n${fix}${others}`);
}

/** Adds the details of the checks that pass to `passed`, and says whether a model wrote the reply. */
async function testRequest(options: ConnectOptions, passed: string[]): Promise<boolean> {
  // checkMachine has already started Ollama, if that was needed.
  const { server, chat } = await connect({ ...options, startOllama: undefined });
  const { provider, model, url, writesReplies } = server;
  if (!writesReplies) passed.push("None is needed.", "None: the replies are scripted.");
  options.ui.progress(`Asking ${model}`);
  const messages = [message("user", "Say hello.")];
  const { text, promptTokens } = await chat({ messages, maxTokens: 16 });
  if (passed.length === 0) passed.push(`${provider} answers at ${url}.`, `${model} is served.`);
  if (writesReplies && (promptTokens === null || !text)) {
    const lack = promptTokens === null ? "no count of prompt tokens" : "no text";
    throw new ModelError("broken", `the reply has ${lack}. Try another model or server`);
  }
  const who = writesReplies ? "The model replied, and the server" : "The tokenizer";
  passed.push(`${who} counted ${count(promptTokens!, "prompt token")}.`);
  return writesReplies;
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
    return { ...finding, ok: false, detail: error.message };
  }
}
