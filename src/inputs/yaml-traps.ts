// The ways in which YAML reads a typed line as something else, each refused with its cause.
import { isAlias, isMap, isNode, isPair, isScalar, visit } from "yaml";
import type { Document, Scalar, YAMLMap } from "yaml";
import { LIMITS } from "../core/limits.ts";
import { figure } from "../core/words.ts";

export type Refuse = (offset: number | undefined, problem: string) => never;

export const QUOTE_IT = "If this is text, put it in quotes.";
export const TOO_DEEP = `this is nested more than ${LIMITS.nesting} deep, which is the limit.`;

/** The parser often notices a bad indent only some lines later, and then blames something else. */
export function checkIndents(source: string, refuse: Refuse): void {
  const isInBrackets = /^\s*[[{]/.test(source);
  const tabAt = isInBrackets ? -1 : source.search(/^ *-?\t[ \t]*[^\s#]/m);
  if (tabAt >= 0) refuse(tabAt, TAB);
  const spaceAt = source.search(ODD_INDENT);
  if (spaceAt >= 0) refuse(spaceAt, NOT_A_SPACE);
}

/** Web pages and word processors indent with these, and YAML takes them for letters. */
const ODD_INDENT = /^ *((-|(- +)?\w+:)(?! )\p{Zs}|(?! )\p{Zs}+(-|\w+:)\s)/mu;
const NOT_A_SPACE =
  "this line has a no-break or wide space where YAML needs a plain one. Retype it.";
export const TAB = "this line is indented with a tab. Use spaces.";

export function checkNothingIsCut(document: Document, source: string, refuse: Refuse): void {
  const unusedAnchors = new Map<string, number | undefined>();
  const anchors = new Set<string>();
  let aliases = 0;
  visit(document, (_key, node, parents) => {
    if (!isNode(node)) return;
    const start = node.range?.[0];
    if (parents.length > 2 * LIMITS.nesting) refuse(start, TOO_DEEP);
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
    if (isMap(node)) checkKeys(node, source, refuse);
    if (node.tag) refuse(start, `YAML reads "!" as a tag. ${QUOTE_IT}`);
    if (!isScalar(node) || node.type !== "PLAIN") return;
    checkPlainText(node, source, refuse);
    const isSpoken = !parents.some((pair) => isPair(pair) && NEVER_A_SENTENCE.test(`${pair.key}`));
    if (isSpoken && continuesInComment(node, source)) {
      refuse(
        start,
        `YAML drops everything from "#" on, but the sentence seems to go on. ${QUOTE_IT} ` +
          "If it is a comment, give it a line of its own.",
      );
    }
  });
  for (const start of unusedAnchors.values()) {
    refuse(start, `YAML reads "&" as an anchor, and drops the word. ${QUOTE_IT}`);
  }
}

const NEVER_A_SENTENCE = /^(title|session|modes|recall|expect)$/;

/** In "Why does x = 1  # comment fail?", the sentence ends only after the "#". */
function continuesInComment({ range, value }: Scalar, source: string): boolean {
  const text = String(value);
  const [comment = ""] = /^[ \t]+#.*/.exec(source.slice(range?.[1])) ?? [];
  const isUnfinished = /\s|\p{Lo}/u.test(text) && !/[\p{Sentence_Terminal}…]["'”’)]*$/u.test(text);
  // Many a real comment ends with a full stop, so that counts only after code.
  const ending = /=|\w\(/.test(text) ? /[?!？！؟.]\s*$/ : /[?!？！؟]\s*$/;
  return isUnfinished && ending.test(comment);
}

function checkKeys({ items }: YAMLMap, source: string, refuse: Refuse): void {
  const seen = new Set<unknown>();
  for (const { key } of items) {
    if (isScalar(key) && ODD_INDENT.test(`${key.value}: `)) checkIndents(source, refuse);
    if (!isScalar(key))
      refuse(isNode(key) ? key.range?.[0] : undefined, `YAML reads this as a key. ${QUOTE_IT}`);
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
  if (ODD_INDENT.test(source.slice(start, end))) checkIndents(source, refuse);
  const dashAt = source.slice(start, end).search(/\n[ \t]*-[ \t]/);
  if (dashAt >= 0) {
    checkIndents(source, refuse);
    refuse(
      start + dashAt + 1,
      `YAML joins this line to the one above. Line its "-" up with the others. ${QUOTE_IT}`,
    );
  }
  if (/^[“‘].*[”’]$/s.test(String(value))) {
    refuse(start, 'curly quotes do not quote text in YAML. Use straight ones (").');
  }
}

/** Inside [ ] or { }, every comma ends an item, even the one in $1,200. */
export function checkNumbersInLists(document: Document, source: string, refuse: Refuse): void {
  visit(document, {
    Scalar(_key, { type, range, value }) {
      const [start, end] = range ?? [0, 0];
      const [, after] = /^,(\d[^,\]}\n]*(,\d[^,\]}\n]*)*)/.exec(source.slice(end, end + 40)) ?? [];
      if (type !== "PLAIN" || !after || !mayBeOneNumber(String(value), after.trim())) return;
      refuse(
        start,
        `YAML splits ${value},${after.trim()} at the comma. If it is one item, put it in quotes. ` +
          "If not, put a space after the comma.",
      );
    },
  });
}

/** $1,200 and Rs 1,20,000 and €12,50 may be. [1,2,3] and [1969,1970] and [last4,5] are lists. */
function mayBeOneNumber(before: string, after: string): boolean {
  const groupsThousands = /(?<!\d)\d{1,3}$/.test(before) && /^(\d\d,)*\d{3}(?!\d)/.test(after);
  const hasDecimals = /(?<![\p{L}\d:/])\d+$/u.test(before) && /^\d\d?(?![\d.:/-])/.test(after);
  const areBareNumbers = /^-?\d+(\.\d\d?)?$/.test(before) && /^[\d,.]+$/.test(after);
  return groupsThousands || (hasDecimals && !areBareNumbers);
}
