import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { runInNewContext } from "node:vm";
import { parseHTML } from "linkedom";
import { expect, inject, test } from "vitest";
import { packageRoot } from "../../src/node/bundled.ts";
import { noticesOfSources, withNotices, writeNotices } from "../../src/node/notices.ts";
import { cli, scratch } from "../support/cli.ts";

const LLAMA = "The Llama 3.2 vocabulary";
const OPENAI = "OpenAI's vocabularies, from tiktoken";

const read = (...path: string[]) => readFileSync(join(...path), "utf8");
const built = (name: string) => read(dirname(inject("program")), name);
const namesIn = (text: string) =>
  [...text.matchAll(/^=== (.*?)(?: \d+\.\d+\.\S+)?$/gm)].map(([, name]) => name);
/** A lab.mjs also carries other programs as text, and each of those has notices of its own. */
const lastNotices = (script: string) => script.slice(script.lastIndexOf("/*! Licence notices"));

test("the built package has the whole licence of each library and vocabulary", () => {
  const notice = built("NOTICE.txt");
  for (const file of [
    "node_modules/yaml/LICENSE",
    "node_modules/openai/LICENSE",
    "node_modules/@anthropic-ai/sdk/LICENSE-MIT",
    "libraries/notices/standardwebhooks.txt",
    "libraries/notices/llama-3.2-licence.txt",
  ]) {
    expect(notice).toContain(read(packageRoot, file).trim());
  }
  expect(notice).toContain("Built with Llama");
  expect(notice).toContain("Copyright © Meta Platforms, Inc. All Rights Reserved.");
  expect(notice).toContain("OpenAI, Shantanu Jain");
  expect(notice).toContain("UNICODE LICENSE V3");
  // The first two are installed beside the package, and the others are not shipped at all.
  for (const name of ["tsx", "esbuild", "vitest", "typescript"])
    expect(namesIn(notice)).not.toContain(name);
});

test("history-lab/modes names what it holds, and nothing else", () => {
  expect(namesIn(built("modes.js"))).toEqual([
    "The English stop words, in stopword",
    "fastest-levenshtein",
    "minisearch",
    "porter2",
    "stopword",
    "tinyqueue",
  ]);
});

test("a lab.mjs has the same notices whether it is made from the source or from the built package", async () => {
  const cwd = scratch();
  await cli("handout --out students", { cwd });
  await cli("handout --solved --out instructor", { cwd });
  // From the source, the bundler also keeps traces of the parts of d3 that no chart uses.
  const besidesD3 = (text: string) =>
    new Set(namesIn(text).filter((name) => !name.startsWith("d3")));
  const [students, instructor] = ["students", "instructor"].map((audience) => {
    const notices = lastNotices(read(cwd, audience, "lab.mjs"));
    const fromSource = lastNotices(built(`${audience}.mjs`));
    expect(besidesD3(notices)).toEqual(besidesD3(fromSource));
    expect(namesIn(fromSource)).toEqual(expect.arrayContaining(namesIn(notices)));
    expect(notices).toContain("LLAMA 3.2 COMMUNITY LICENSE AGREEMENT");
    return namesIn(notices);
  });
  expect(students).toEqual(expect.arrayContaining([LLAMA, OPENAI, "yargs", "zod"]));
  expect(students).not.toContain("@huggingface/tokenizers");
  // Only grading reads a roster.
  expect(students).not.toContain("csv-parse");
  expect(instructor).toContain("csv-parse");

  const page = namesIn(read(cwd, "students", "lab.html"));
  expect(page).toEqual(expect.arrayContaining([LLAMA, OPENAI, "@codemirror/view", "preact"]));
  expect(page).not.toContain("yargs");
});

test("a report names the vocabulary only if it holds it", async () => {
  const withCounter = await cli("ravi --provider scripted --format html");
  expect(namesIn(withCounter.stdout)).toEqual(expect.arrayContaining([LLAMA, OPENAI, "preact"]));
  const without = namesIn((await cli("show reference/ravi --format html")).stdout);
  expect(without).toContain("@observablehq/plot");
  expect(without).not.toContain(LLAMA);
  expect(without).not.toContain("@codemirror/view");
});

test("a licence can end neither its comment nor the page's script", () => {
  const licence = "*/ ran = 2; /* </script><img> </SCRIPT > <!-- <script>\r\nThe end *";
  const script = withNotices("ran = 1;\n", { hostile: licence });
  const { document } = parseHTML(`<html><body><script>${script}</script></body></html>`);
  expect(document.querySelector("script").textContent).toBe(script);
  expect(script).not.toMatch(/<!--|<script|\r/);
  expect(runInNewContext(`${script};ran`)).toBe(1);
});

test("licences with the same words are written once", () => {
  const text = writeNotices({ c: "Use it\nfreely.", b: "Ask first.", a: "Use it freely." });
  expect(text).toContain("=== a\n=== c\n\nUse it\nfreely.\n\n=== b\n\nAsk first.\n");
  expect(text.match(/freely/g)).toHaveLength(1);
});

test("a library with no licence stops the build", () => {
  const folder = scratch({ "node_modules/bare/package.json": '{ "name": "bare" }' });
  expect(() => noticesOfSources([`${folder}/node_modules/bare/index.js`])).toThrow("bare.txt");
});
