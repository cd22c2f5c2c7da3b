import { isAlias, isMap, isNode, isScalar, isSeq, Lexer, parseDocument, visit } from "yaml";
import type { Document, Scalar, YAMLMap } from "yaml";
import { UsageError } from "./errors.ts";
import { LIMITS } from "./limits.ts";
import { figure } from "./words.ts";

export interface YamlFile {
  /** Every scalar is a string, exactly as typed. */
  value: unknown;
  /** "file:line" of the key or item at a path, or of the nearest one that exists. */
  where(path: readonly PropertyKey[]): string;
}

const QUOTE_IT = "If this is text, put it in quotes.";

/** Parses YAML typed by a person, and refuses whatever YAML would cut or change in silence. */
export function parseYaml(source: string, file: string): YamlFile {
  const at = (offset = 0): string => `${file}:${source.slice(0, offset).split("\n").length}`;
  const refuse = (offset: number | undefined, problem: string): never => {
    throw new UsageError(`${at(offset)}: ${problem}`);
  };

  checkLimits(source, refuse);
  // The parser's own test for repeated keys takes time in the square of their number.
  const document = parseDocument(source, {
    schema: "failsafe",
    prettyErrors: false,
    uniqueKeys: false,
  });
  const problem = document.errors[0] ?? document.warnings[0];
  if (problem) refuse(problem.pos[0], explain(problem.code, problem.message));
  checkNothingIsCut(document, source, refuse);

  // A program writes null for what is absent. In YAML, which people type, it is a word.
  if (/\.json$/i.test(file)) {
    const isNull = (node: unknown): boolean =>
      isScalar(node) && node.type === "PLAIN" && node.value === "null";
    visit(document, { Pair: (_key, pair) => (isNull(pair.value) ? visit.REMOVE : undefined) });
  }

  let value: unknown;
  try {
    value = document.toJS({ maxAliasCount: LIMITS.aliases });
  } catch {
    refuse(0, `its aliases expand more than ${figure(LIMITS.aliases)} times. Write the text out.`);
  }
  return { value, where: (path) => at(offsetOf(document.contents, path)) };
}

type Refuse = (offset: number | undefined, problem: string) => never;

function explain(code: string, message: string): string {
  if (code === "TAB_AS_INDENT") return "this line is indented with a tab. Use spaces.";
  if (code === "RESOURCE_EXHAUSTION") return tooDeep;
  if (code === "MULTIPLE_DOCS") return '"---" starts a second document here. Remove it.';
  return `YAML cannot read this (${message}). Check its indentation. ${QUOTE_IT}`;
}

/** The parser recurses, and is slow on huge input, so the flat tokens are counted first. */
function checkLimits(source: string, refuse: Refuse): void {
  let [offset, brackets, dashes, values] = [0, 0, 0, 0];
  for (const token of new Lexer().lex(source)) {
    if (token === "[" || token === "{") brackets++;
    if (token === "]" || token === "}") brackets--;
    if (token === "-" || token === "?") dashes++;
    if (token === "\n") dashes = 0;
    if (brackets + dashes > LIMITS.nesting) refuse(offset, tooDeep);
    if (["-", ",", ":"].includes(token) && ++values > LIMITS.values) {
      refuse(offset, `the file has over ${figure(LIMITS.values)} values, which is the limit.`);
    }
    if (source.startsWith(token, offset)) offset += token.length;
  }
}

const tooDeep = `this is nested more than ${LIMITS.nesting} deep, which is the limit.`;

function checkNothingIsCut(document: Document, source: string, refuse: Refuse): void {
  const unusedAnchors = new Map<string, number | undefined>();
  const anchors = new Set<string>();
  let aliases = 0;
  visit(document, (_key, node, parents) => {
    if (!isNode(node)) return;
    const start = node.range?.[0];
    if (parents.length > 2 * LIMITS.nesting) refuse(start, tooDeep);
    if (isAlias(node)) {
      if (!anchors.has(node.source)) refuse(start, `YAML reads "*" as an alias. ${QUOTE_IT}`);
      if (++aliases > LIMITS.aliases) refuse(start, `over ${figure(LIMITS.aliases)} aliases.`);
      unusedAnchors.delete(node.source);
      return;
    }
    if (node.anchor) {
      anchors.add(node.anchor);
      unusedAnchors.set(node.anchor, start);
    }
    if (isMap(node)) checkKeys(node, refuse);
    if (node.tag) refuse(start, `YAML reads "!" as a tag. ${QUOTE_IT}`);
    if (isScalar(node) && node.type === "PLAIN") checkPlainText(node, source, refuse);
  });
  for (const start of unusedAnchors.values()) {
    refuse(start, `YAML reads "&" as an anchor, and drops the word. ${QUOTE_IT}`);
  }
}

function checkKeys({ items }: YAMLMap, refuse: Refuse): void {
  const seen = new Set<unknown>();
  for (const { key } of items) {
    if (!isScalar(key)) refuse(offsetOf(key, []), `YAML reads this as a key. ${QUOTE_IT}`);
    else if (seen.has(key.value)) {
      refuse(key.range?.[0], `"${key.value}" is given twice. Is a "- " missing before it?`);
    } else seen.add(key.value);
  }
}

function checkPlainText({ range, value }: Scalar, source: string, refuse: Refuse): void {
  const [start, end] = range ?? [0, 0];
  const after = source.slice(end, end + 200);
  if ((value === "" ? /^[ \t]*#\S/ : /^([ \t]#|[ \t]+#\S)/).test(after)) {
    refuse(
      start,
      `YAML drops everything from "#" on. ${QUOTE_IT} ` +
        'If it is a comment, put two spaces before the "#" and one after.',
    );
  }
  const dashAt = source.slice(start, end).search(/\n *- /);
  if (dashAt >= 0) {
    refuse(
      start + dashAt + 1,
      `YAML joins this line to the one above. Line its "-" up with the others. ${QUOTE_IT}`,
    );
  }
  if (/^\d{1,3}$/.test(String(value)) && /^,\d{3}\b/.test(after)) {
    refuse(start, "YAML splits this number at its comma. Put it in quotes.");
  }
  if (/^[“‘].*[”’]$/s.test(String(value))) {
    refuse(start, 'curly quotes do not quote text in YAML. Use straight ones (").');
  }
}

function offsetOf(node: unknown, [step, ...rest]: readonly PropertyKey[]): number | undefined {
  const own = isNode(node) ? node.range?.[0] : undefined;
  if (isSeq(node) && typeof step === "number") return offsetOf(node.items[step], rest) ?? own;
  if (!isMap(node)) return own;
  const pair = node.items.find(({ key }) => isScalar(key) && key.value === step);
  return (
    (rest.length > 0 ? offsetOf(pair?.value, rest) : undefined) ?? offsetOf(pair?.key, []) ?? own
  );
}
