// Builds dist/: the installed command, the one-file lab.mjs, the API with its types, and the schema.
import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { bundlePackage } from "./bundle.ts";
import { scenarioJsonSchema } from "./schema.ts";

// npm sets this when it leaves out the development packages, which building needs.
if (!process.env.npm_config_omit?.includes("dev")) {
  rmSync("dist", { recursive: true, force: true });
  await bundlePackage("dist");
  writeFileSync("scenario.schema.json", scenarioJsonSchema());
  const tsc = fileURLToPath(import.meta.resolve("typescript/bin/tsc"));
  execFileSync(process.execPath, [tsc, "-p", "tsconfig.types.json"], { stdio: "inherit" });
}
