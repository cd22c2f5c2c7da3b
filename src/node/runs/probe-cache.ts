// Keeps the counts that probes got on the disk, so that a later run need not ask for them again.
import { appendFileSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { hashOf } from "../../core/hash.ts";
import type { Server } from "../../core/model.ts";
import type { ProbeCache } from "../../engine/sizer.ts";

export function openProbeCache(resultsFolder: string, server: Server): ProbeCache {
  const kept = new Map<string, number>();
  // Without both, a kept count could belong to other weights or another template engine.
  if (!server.digest || !server.version) return { kept, keep: () => {} };

  const file = join(resultsFolder, ".sizes", `${hashOf([server.digest, server.version])}.txt`);
  ignoringErrors(() => {
    mkdirSync(dirname(file), { recursive: true });
    for (const [, hash, tokens] of readFileSync(file, "utf8").matchAll(/^(\S{22}) (\d+);$/gm)) {
      kept.set(hash!, Number(tokens));
    }
  });
  return {
    kept,
    keep: (hash, tokens) => ignoringErrors(() => appendFileSync(file, `${hash} ${tokens};\n`)),
  };
}

function ignoringErrors(action: () => void): void {
  try {
    action();
  } catch {
    // Whatever is missing is measured again.
  }
}
