import type {} from "vitest";
import type { TestProject } from "vitest/node";
import { startOllama } from "../../tools/servers/ollama.ts";
import { addSmolLm } from "../../tools/servers/smollm.ts";
import { addThinkingTwins } from "../../tools/servers/twin-thinkers.ts";
import { addTwinVariants } from "../../tools/servers/twin-variants.ts";
import { addTwin } from "../../tools/servers/twin.ts";

declare module "vitest" {
  export interface ProvidedContext {
    ollamaUrl: string;
  }
}

export default async function setup(project: TestProject): Promise<() => Promise<void>> {
  await addTwin();
  await addSmolLm();
  const server = await startOllama();
  try {
    await addTwinVariants(server);
    await addThinkingTwins(server);
  } catch (error) {
    await server.stop();
    throw error;
  }
  project.provide("ollamaUrl", server.url);
  return server.stop;
}
