#!/usr/bin/env node
// The installed command. Compiling is much of a short run, so Node is asked to keep what it compiles.
import module from "node:module";
import { cacheFolder } from "../node/cache-folder.ts";

// Node 20 has no such cache.
(module as { enableCompileCache?(folder: string): void }).enableCompileCache?.(
  cacheFolder("compiled"),
);

// A static import would be compiled before the line above had run.
await import("./main.ts");
