import { messageOf, UsageError } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import { specOf } from "../modes/names.ts";
import { readBytes } from "../text-file.ts";
import { entrySchema, FORMAT_VERSION, headerSchema } from "./format.ts";
import type { Header } from "./format.ts";
import { applyEntry, emptyRun, isWhole } from "./run.ts";
import type { Run } from "./run.ts";

export function readRun(file: string): Run {
  // Not readTextFile: a model may write U+FFFD, and a crash may cut a character in half.
  return parseRun(new TextDecoder().decode(readBytes(file, LIMITS.savedRunBytes)), file);
}

export function parseRun(source: string, file: string): Run {
  const texts = source.trimEnd().split("\n");
  const [first, ...lines] = texts.map(parseJson);
  const header = parseHeader(first, file);
  let run: Run | undefined;
  for (const [index, line] of lines.entries()) {
    // A crash can cut the line being written. It is then the last one, or --resume follows it.
    const isCut = line === undefined && (lines[index + 1]?.type ?? "resume") === "resume";
    if (isCut || texts[index + 1]?.trim() === "") continue;
    try {
      const entry = entrySchema.safeParse(line).data;
      if (entry?.type === "scenario") run = emptyRun(header, entry.scenario, file);
      else if (entry && run) applyEntry(run, entry);
      else throw new Error("it is not part of a saved run");
    } catch (error) {
      throw new UsageError(
        `${file}:${index + 2}: this line is damaged (${messageOf(error)}). ` +
          "Delete it and the lines after it to keep the turns before it.",
      );
    }
  }
  if (!run) throw new UsageError(`${file} was cut off before its first turn. Run it again.`);
  if (run.status === "complete" && !isWhole(run)) run.status = "unfinished";
  return run;
}

export function parseJson(line: string): Record<string, unknown> | undefined {
  try {
    return Object(JSON.parse(line));
  } catch {
    return undefined;
  }
}

export function parseHeader(line: Record<string, unknown> | undefined, file: string): Header {
  if (Number(line?.formatVersion) > FORMAT_VERSION) {
    throw new UsageError(
      `${file} has format version ${Number(line?.formatVersion)}, and this history-lab reads ` +
        `up to version ${FORMAT_VERSION}. Update history-lab to open it.`,
    );
  }
  const header = headerSchema.safeParse(line).data;
  if (!header) throw new UsageError(`${file} is not a saved run. Saved runs end in .jsonl.`);
  try {
    header.modes.forEach(specOf);
  } catch (error) {
    throw new UsageError(`${file}:1: ${messageOf(error)}`);
  }
  return header;
}
