import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import ts from "typescript-eslint";

export default defineConfig(
  { ignores: ["dist", "results", ".servers", ".test-build-*", "lab", "key"] },
  js.configs.recommended,
  ts.configs.recommended,
  {
    files: ["src/**/*.ts", "tools/*.ts"],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-floating-promises": "error",
    },
  },
  {
    files: ["src/{modes,analysis,report}/**/*.ts"],
    rules: {
      "no-console": "error",
      "no-restricted-globals": ["error", "process", "fetch", "performance"],
      "no-restricted-imports": ["error", { patterns: ["node:fs*", "node:net", "node:http*"] }],
    },
  },
);
