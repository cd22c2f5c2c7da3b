import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { modelsDir } from "./folders.ts";

interface Layer {
  mediaType: string;
  digest: string;
}

/** Paths are relative to a model folder. */
export function manifestPath(model: string): string {
  const [name = "", tag = "latest"] = model.split(":");
  return join("manifests", "registry.ollama.ai", "library", name, tag);
}

export function blobPath(layer: Layer): string {
  return join("blobs", layer.digest.replace(":", "-"));
}

export function readLayers(dir: string, model: string): Layer[] {
  const manifest = join(dir, manifestPath(model));
  if (!existsSync(manifest)) return [];
  const { config, layers } = JSON.parse(readFileSync(manifest, "utf8"));
  return [config, ...layers];
}

/** The GGUF file of an imported model, found without a running server. */
export function modelFile(model: string, dir = modelsDir): string | undefined {
  const weights = readLayers(dir, model).find((layer) => layer.mediaType.endsWith(".model"));
  const file = weights && join(dir, blobPath(weights));
  return file && existsSync(file) ? file : undefined;
}
