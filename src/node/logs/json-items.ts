// Gives the values in a JSON or JSONL file one at a time, so that memory does not grow with the file.
import { isUtf8 } from "node:buffer";
import { Tokenizer, TokenParser, TokenType } from "@streamparser/json";
import { LIMITS } from "../../core/limits.ts";
import { TOO_LARGE } from "../../inputs/logs/found.ts";
import type { Item } from "../../inputs/logs/items.ts";
import { chunksOf, lineAt, linesOf } from "./chunks.ts";

const NOT_UTF8 = "it is not UTF-8 text. Save the file as UTF-8";

export function itemsIn(path: string): Generator<Item> {
  return hasValueOnEachLine(path) ? lineItems(path) : documentItems(path);
}

/** The first line may be damaged, as after `tail -c`, so the two after it are looked at too. */
function hasValueOnEachLine(path: string): boolean {
  const areWhole: boolean[] = [];
  for (const item of lineItems(path)) {
    if (areWhole.push("value" in item && typeof item.value === "object") === 3) break;
  }
  const [first, ...rest] = areWhole;
  return rest.length > 0 && (first || rest.every(Boolean));
}

function* lineItems(path: string): Generator<Item> {
  for (const { number, bytes } of linesOf(path, LIMITS.conversationBytes)) {
    const where = `${path}:${number}`;
    if (!bytes || !isUtf8(bytes)) {
      yield { where, why: bytes ? NOT_UTF8 : TOO_LARGE };
      continue;
    }
    // Trimming also removes the byte order mark of a file that was joined on to another.
    const line = bytes.toString().trim();
    if (line !== "") yield parseLine(line, where, bytes.length);
  }
}

function parseLine(line: string, where: string, bytes: number): Item {
  try {
    return { where, value: JSON.parse(line), bytes };
  } catch {
    // The parser's own message quotes the line, so it is not passed on.
    const why = /[:,[]\s*(NaN|-?Infinity)\s*[,}\]]/.test(line)
      ? "it has NaN or Infinity, which Python writes but JSON does not allow. Write null"
      : "its JSON is damaged or cut short";
    return { where, why };
  }
}

/** Each item of a list, or each object that stands outside one, as `jq` writes them. */
function* documentItems(path: string): Generator<Item> {
  const ready: Item[] = [];
  const tokenizer = new Tokenizer();
  let parser = new TokenParser();
  let [depth, number, list, isInList] = [0, 0, 0, false];
  // These are offsets in bytes: of the item that is being read, and of the latest token.
  let [start, reached] = [0, 0];
  let value: unknown;
  const where = (at: number): string => (isInList || at > 1 ? `${path}, item ${at}` : path);

  tokenizer.onToken = (info) => {
    const { token, offset } = info;
    reached = offset;
    if (depth === 0) {
      if (token === (isInList ? TokenType.RIGHT_BRACKET : TokenType.LEFT_BRACKET)) {
        isInList = !isInList;
        if (isInList) list++;
        return;
      }
      if (token === TokenType.COMMA) return;
      // Each item has its own parser, so that one that is too large can be left unfinished.
      parser = new TokenParser({ paths: ["$"] });
      parser.onValue = (whole) => void (value = whole.value);
      start = offset;
    }
    if (token === TokenType.LEFT_BRACE || token === TokenType.LEFT_BRACKET) depth++;
    if (token === TokenType.RIGHT_BRACE || token === TokenType.RIGHT_BRACKET) depth--;
    const bytes = offset - start;
    const fits = bytes <= LIMITS.conversationBytes;
    if (fits) parser.write(info);
    if (depth > 0) return;
    const place = where(++number);
    ready.push(fits ? { where: place, value, bytes, list } : { where: place, why: TOO_LARGE });
  };

  let why: string | undefined;
  for (const chunk of chunksOf(path)) {
    try {
      tokenizer.write(chunk);
    } catch (error) {
      const problem = error instanceof TypeError ? "its text is not UTF-8" : "its JSON is damaged";
      why = `${problem} near line ${lineAt(path, reached)}, and nothing after that can be read`;
    }
    yield* ready.splice(0);
    if (why) break;
  }
  if (depth > 0 || isInList) why ??= "its JSON is cut short";
  if (why) yield { where: where(number + 1), why };
}
