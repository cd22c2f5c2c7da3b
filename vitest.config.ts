import { defineConfig } from "vitest/config";

/** These start whole programs and wait on them, which takes seconds where a call takes none. */
const PROGRAMS = [
  "test/lab/{handout,two-programs}.test.ts",
  "test/watch/{run,pass-through}.test.ts",
  "test/node/ollama-server.test.ts",
];

const WITH_NODE_ALONE = {
  setupFiles: "test/support/set-up.ts",
  // Files share a process, so the tokenizer and the SDKs load once. vi.mock cannot work then.
  isolate: false,
  unstubEnvs: true,
  restoreMocks: true,
  testTimeout: 120_000,
  hookTimeout: 120_000,
};

export default defineConfig({
  test: {
    globalSetup: "test/support/build.ts",
    maxWorkers: "100%",
    projects: [
      {
        test: {
          name: "unit",
          include: ["test/**/*.test.ts"],
          exclude: ["test/{real,browser,package,windows}/**", ...PROGRAMS],
          ...WITH_NODE_ALONE,
        },
      },
      { test: { name: "programs", include: PROGRAMS, ...WITH_NODE_ALONE } },
      {
        test: {
          name: "real",
          include: ["test/real/**/*.test.ts"],
          globalSetup: "test/support/real-servers.ts",
          setupFiles: "test/support/default-port.mjs",
          fileParallelism: false,
          testTimeout: 600_000,
          hookTimeout: 600_000,
        },
      },
      {
        test: {
          name: "package",
          include: ["test/package/**/*.test.ts"],
          testTimeout: 600_000,
          hookTimeout: 120_000,
        },
      },
      {
        test: {
          name: "windows",
          include: ["test/windows/**/*.test.ts"],
          setupFiles: "test/support/default-port.mjs",
          testTimeout: 600_000,
          hookTimeout: 600_000,
        },
      },
      { test: { name: "browser", include: ["test/browser/**/*.test.ts"], testTimeout: 120_000 } },
    ],
  },
});
