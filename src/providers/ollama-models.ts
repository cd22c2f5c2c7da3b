// Chooses a model from those that an Ollama has, or downloads one.
import { DEFAULTS } from "../core/defaults.ts";
import { messageOf, ModelError } from "../core/errors.ts";
import type { Ui } from "../core/ui.ts";
import { listed } from "../core/words.ts";
import type { ConnectOptions } from "./connection.ts";
import { isSameModelName, suggestBareName } from "./model-names.ts";
import { installedModels } from "./ollama.ts";
import type { OllamaClient } from "./ollama.ts";

/** The choice to use no model. No model has this name. */
const NO_MODEL = "";

interface Installed {
  name: string;
  digest: string;
  remote_host?: string;
}

/** Whether Ollama passes this model's requests on to another machine, which may charge for them. */
export function isHosted({ name, remote_host }: Installed): boolean {
  return !!remote_host || /[:-]cloud$/i.test(name);
}

/** Finds the model on the server, or gets it. Returns undefined when `scripted` should stand in. */
export async function findModel(
  client: OllamaClient,
  options: ConnectOptions,
  mayFallBack: boolean,
): Promise<Installed | undefined> {
  const { ui } = options;
  const installed = await installedModels(client);
  const names = installed.map(({ name }) => name);
  const missing = (problem: string): ModelError => {
    const has = names.length ? `It has ${listed(names)}; name one with --model` : "It has none";
    return new ModelError("unavailable", `${problem}. ${has}`);
  };

  let wanted = options.model ?? DEFAULTS.model;
  if (!options.model && !modelNamed(installed, wanted)) {
    if (ui.choose)
      wanted = await ui.choose(`${wanted} is not installed. What now?`, choices(installed));
    else if (mayFallBack) wanted = NO_MODEL;
    else throw missing(`${client.url} lacks the default model (get it: ollama pull ${wanted})`);
    if (wanted === NO_MODEL) return undefined;
  }
  const found = modelNamed(installed, wanted);
  if (found) return found;

  const suggestion = suggestBareName(wanted);
  if (suggestion) throw missing(`${client.url} has no model "${wanted}". ${suggestion}`);
  try {
    await client.attempt(() => pull(client, wanted, ui));
  } catch (error) {
    options.signal.throwIfAborted();
    throw missing(
      `${client.url} has no model "${wanted}", and cannot pull it: ${messageOf(error)}`,
    );
  }
  return modelNamed(await installedModels(client), wanted) ?? { name: wanted, digest: "" };
}

export function modelNamed(installed: Installed[], wanted: string): Installed | undefined {
  return installed.find(({ name }) => isSameModelName(name, wanted));
}

function choices(installed: Installed[]): { name: string; value: string }[] {
  // A hosted model must be asked for by name.
  const local = installed.filter((model) => !isHosted(model));
  return [
    { name: `Download ${DEFAULTS.model} (1.3 GB)`, value: DEFAULTS.model },
    ...local.map(({ name }) => ({ name: `Use ${name}`, value: name })),
    { name: "Use no model: count tokens on the scripted replies", value: NO_MODEL },
  ];
}

async function pull({ api }: OllamaClient, model: string, ui: Ui): Promise<void> {
  ui.notice(`Pulling ${model}.`);
  for await (const { status, completed = 0, total } of await api.pull({ model, stream: true })) {
    if (!total) ui.progress(status);
    else {
      const bar = "█".repeat(Math.min(20, (20 * completed) / total)).padEnd(20, "░");
      ui.progress(`${bar} ${Math.round(completed / 1e6)} of ${Math.round(total / 1e6)} MB`);
    }
  }
}
