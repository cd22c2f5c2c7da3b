import type {} from "vitest";
import type { TestProject } from "vitest/node";
import { startOllama } from "./ollama.ts";
import { addSmolLm } from "./smollm.ts";
import { addThinkingTwins } from "./twin-thinkers.ts";
import { addTwinVariants } from "./twin-variants.ts";
import { addTwin } from "./twin.ts";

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
