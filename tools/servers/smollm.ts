import { createWriteStream } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { EnvHttpProxyAgent, fetch } from "undici";
import { importModel } from "./import-model.ts";

const SMOLLM_SIZES = {
  "smollm2:135m": { repository: "HuggingFaceTB/SmolLM2-135M-Instruct", downloadSize: "270 MB" },
  "smollm2:360m": { repository: "HuggingFaceTB/SmolLM2-360M-Instruct", downloadSize: "730 MB" },
  "smollm2:1.7b": { repository: "HuggingFaceTB/SmolLM2-1.7B-Instruct", downloadSize: "3.4 GB" },
};

export type SmolLm = keyof typeof SMOLLM_SIZES;

/** The size that the tests and the reference runs use. */
export const SMOLLM: SmolLm = "smollm2:360m";

const FILES = [
  "config.json",
  "generation_config.json",
  "special_tokens_map.json",
  "tokenizer_config.json",
  "tokenizer.json",
  "model.safetensors",
];

export async function addSmolLm(name: SmolLm = SMOLLM): Promise<void> {
  const { repository, downloadSize } = SMOLLM_SIZES[name];
  const flags = ["-q", "q8_0"];
  // Ollama would choose "default", which cuts up contractions and punctuation as the model never
  // saw them in training.
  const preTokenizer = "smollm";
  await importModel({
    name,
    recipe: [repository, flags, preTokenizer],
    flags,
    preTokenizer,
    async write(dir) {
      console.error(`Downloading ${repository} (${downloadSize}) ...`);
      for (const file of FILES) await download(repository, file, dir);
      await writeFile(join(dir, "Modelfile"), "FROM .\n");
    },
  });
}

async function download(repository: string, file: string, dir: string): Promise<void> {
  const hub = (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/$/, "");
  const url = `${hub}/${repository}/resolve/main/${file}`;
  // Node's own fetch ignores HTTPS_PROXY, which is often the only way through a firewall.
  const dispatcher = new EnvHttpProxyAgent();
  try {
    const response = await fetch(url, { dispatcher });
    if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`);
    await pipeline(response.body, createWriteStream(join(dir, file)));
  } catch (error) {
    const { message, cause } = error as Error;
    throw new Error(
      `Could not download ${url}: ${(cause instanceof Error && cause.message) || message}.\n` +
        "Run this again, or set HTTPS_PROXY to your proxy or HF_ENDPOINT to a mirror.",
      { cause: error },
    );
  } finally {
    await dispatcher.destroy();
  }
}
