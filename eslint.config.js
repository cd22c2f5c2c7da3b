import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import ts from "typescript-eslint";

export default defineConfig(
  { ignores: ["dist", "results", ".servers", ".test-build-*", "lab", "key"] },
  js.configs.recommended,
  ts.configs.recommended,
  {
    files: ["{src,tools}/**/*.{ts,tsx}"],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-floating-promises": "error",
    },
  },
  {
    // These run in a browser too. What they may import is in .dependency-cruiser.js.
    files: ["src/{core,modes,analysis,engine,inputs,providers,report,lab,web}/**/*.{ts,tsx}"],
    rules: { "no-console": "error", "no-restricted-globals": ["error", "process", "Buffer"] },
  },
  {
    // These are pure functions of what they are given.
    files: ["src/{modes,analysis,report}/**/*.ts"],
    rules: { "no-restricted-globals": ["error", "process", "Buffer", "fetch", "performance"] },
  },
);
