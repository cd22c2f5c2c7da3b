// Most licences ask that their text go with every copy of the code. This finds those texts for a
// bundle, from the bundler's own list of the files that went into it.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import type { Metafile } from "esbuild";
import { packageRoot } from "./bundled.ts";

/** Each licence's text, by the name of what it covers. */
export type Notices = Record<string, string>;

/** An installed copy has no libraries to look in, so the build leaves it this, as notices.json. */
export interface BuiltNotices {
  notices: Notices;
  /** The names in `notices` that apply to each chunk. */
  chunks: Record<string, string[]>;
}

const KEPT = "libraries/notices";

/** Work that comes with a library, or in src/, under terms of its own. */
const OTHER_WORKS = [
  {
    name: "The Llama 3.2 vocabulary",
    input: /\/llama3-ranks\.json$/,
    files: [`${KEPT}/llama-3.2-notice.txt`, `${KEPT}/llama-3.2-licence.txt`],
  },
  {
    name: "OpenAI's vocabularies, from tiktoken",
    input: /\/gpt-tokenizer\/.*\/bpeRanks\//,
    files: [`${KEPT}/tiktoken.txt`],
  },
  {
    name: "Unicode's tables, in gpt-tokenizer",
    input: /\/gpt-tokenizer\/.*\/unicode\d+Data/,
    files: ["node_modules/gpt-tokenizer/data/Unicode-LICENSE.txt"],
  },
  {
    name: "The English stop words, in stopword",
    input: /\/stopwords_eng\.js$/,
    files: [`${KEPT}/stop-words.txt`],
  },
  {
    name: "qs, in OpenAI's and Anthropic's SDKs",
    input: /\/internal\/qs\//,
    files: ["node_modules/openai/src/internal/qs/LICENSE.md"],
  },
];

/** The files of which something is left in an output, once the unused code has been shaken out. */
export function inputsOf({ inputs }: Metafile["outputs"][string]): string[] {
  return Object.keys(inputs).filter((path) => inputs[path]!.bytesInOutput > 0);
}

/** The notices for a bundle of sources and libraries. */
export function noticesOfSources(inputs: string[]): Notices {
  const folders = inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  const works = OTHER_WORKS.filter(({ input }) => inputs.some((path) => input.test(path)));
  return Object.fromEntries([
    ...works.map(({ name, files }) => [name, textOf(files)]),
    ...[...new Set(folders)].map(libraryNotice),
  ]);
}

/** The notices for a bundle of the chunks in dist/. */
export function noticesOfChunks(inputs: string[]): Notices {
  const file = new URL("notices.json", import.meta.url);
  const { notices, chunks }: BuiltNotices = JSON.parse(readFileSync(file, "utf8"));
  const names = inputs.flatMap((path) => chunks[basename(path)] ?? []);
  return Object.fromEntries(names.map((name) => [name, notices[name]!]));
}

function libraryNotice(folder: string): [string, string] {
  const { name, version } = JSON.parse(textOf([join(folder, "package.json")]));
  const own = readdirSync(resolve(packageRoot, folder))
    .filter((file) => /^(licen[cs]e|notice|copying)/i.test(file))
    .map((file) => join(folder, file));
  // A library that is published without its licence stops the build, until we keep a copy of it.
  return [`${name} ${version}`, textOf(own.length > 0 ? own : [`${KEPT}/${basename(name)}.txt`])];
}

function textOf(files: string[]): string {
  return files.map((file) => readFileSync(resolve(packageRoot, file), "utf8").trim()).join("\n\n");
}

/** Those that have the same words share one copy of them. */
export function writeNotices(notices: Notices): string {
  const shared = new Map<string, { names: string[]; text: string }>();
  for (const name of Object.keys(notices).sort()) {
    const text = notices[name]!;
    const words = text.replace(/\s+/g, " ");
    shared.set(words, { names: [...(shared.get(words)?.names ?? []), name], text });
  }
  const sections = [...shared.values()].map(
    ({ names, text }) => `${names.map((name) => `=== ${name}`).join("\n")}\n\n${text}`,
  );
  const opening = "Licence notices for the work of others that is bundled here.";
  // A browser turns CR LF into LF, after which a script would not match its hash in the page's policy.
  return `${[opening, ...sections].join("\n\n")}\n`.replace(/\r\n?/g, "\n");
}

/** A script that ends with its notices, in the kind of comment that other bundlers keep. */
export function withNotices(script: string, notices: Notices): string {
  if (Object.keys(notices).length === 0) return script;
  // A space defuses whatever would end the comment, or change where a page's <script> ends.
  const comment = writeNotices(notices).replace(/\*(?=\/)|<(?=\/?script|!--)/gi, "$& ");
  return `${script}/*! ${comment}*/\n`;
}
