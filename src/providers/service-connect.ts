// Connects to a model on one of the services in services.ts.
import { ModelError, UsageError } from "../core/errors.ts";
import type { Ui } from "../core/ui.ts";
import { listed } from "../core/words.ts";
import { modelOn } from "./adapt.ts";
import type { Connection, ConnectOptions } from "./connection.ts";
import { suggestBareName } from "./model-names.ts";
import type { Protocol } from "./protocol.ts";
import { routeTo, SERVICES } from "./services.ts";
import type { Route } from "./services.ts";

const MODELS_SHOWN = 20;

/** No request is made here if a model is named, so that a run can first warn of its cost. */
export async function connectService(
  provider: string,
  options: ConnectOptions,
): Promise<Connection> {
  const service = SERVICES.get(provider);
  if (!service) throw new UsageError(`This history-lab has no provider "${provider}". Update it.`);
  const route = routeTo(service, options);
  const endpoint = {
    ...route,
    key: await keyFor(route, options.ui),
    modelAdvice: suggestBareName(options.model ?? ""),
  };
  const client = (await service.load())(endpoint, options);
  const { url } = route.address;
  const model = options.model ?? (await onlyModel(client, url));
  const where = { provider, model, url, version: null, digest: null };
  return { ...modelOn(client, where, options), mayBill: true };
}

export async function keyFor(route: Route, ui: Ui): Promise<string | undefined> {
  const { address, keyName, needsKey } = route;
  let { key } = route;
  if (!key && needsKey) {
    key = (await ui.askSecret?.(`${keyName} is not set. Key for ${address.url}:`))?.trim();
    if (!key) {
      const advice = `Set ${keyName}, or name a server that needs none with --host`;
      throw new ModelError("unavailable", `a key is needed for ${address.url}. ${advice}`);
    }
  }
  if (key && /[^ -~]/.test(key)) {
    throw new UsageError(`${keyName} holds a character that no key has. Copy the key again.`);
  }
  return key;
}

/** No service has a default model, but a server with only one leaves nothing to choose. */
async function onlyModel(client: Protocol, url: string): Promise<string> {
  const names = await client.attempt(client.listModels).catch((error: unknown) => {
    if (!(error instanceof ModelError)) throw error;
    const problem = "no --model was given, and the server's models cannot be listed";
    throw new ModelError(error.failure, `${problem}: ${error.message}`);
  });
  if (names.length === 1) return names[0]!;
  const more = names.length > MODELS_SHOWN ? [`${names.length - MODELS_SHOWN} more`] : [];
  const has = listed([...names.sort().slice(0, MODELS_SHOWN), ...more]) || "none";
  throw new UsageError(`Name a model with --model. ${url} lists ${has}.`);
}
