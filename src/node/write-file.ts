// The one way in which a file is written for the user: whole or not at all, and over nothing but a
// report of ours that nobody has edited since.
import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { messageOf, UsageError } from "../core/errors.ts";
import { recordReport, reportState } from "./report-ledger.ts";

/** Bytes are for a user's own file that goes back in the encoding that it came in. */
export type Content = string | Uint8Array;

export interface WriteOptions {
  /** The user has said that whatever is there may go. */
  overwrite?: boolean;
  /** A report can be made again, so a later write may replace it for as long as it is unedited. */
  isReport?: boolean;
  /** Files that the same command reads. They are kept even if they are reports. */
  inputs?: string[];
  /** Whether the file that is there is an earlier copy of this one, which is meant to be replaced. */
  isEarlierCopy?(path: string): boolean;
}

const WHY_KEPT = {
  input: "is read by this command",
  edited: "has changed since history-lab wrote it",
  unknown: "exists, and is not known to be an unedited report",
};

/** A file is in the way, and only --overwrite would replace it. */
export class FileKeptError extends UsageError {
  readonly path: string;

  constructor(path: string, why: keyof typeof WHY_KEPT) {
    super(
      `${path} ${WHY_KEPT[why]}. Move it, write somewhere else, or add --overwrite to replace it.`,
    );
    this.path = path;
  }
}

/** Refuses now what `writeFile` would refuse, so that long work never ends with nowhere to go. */
export function checkWritable(path: string, options: WriteOptions = {}): void {
  explaining(path, () => check(path, options));
}

export function writeFile(path: string, text: Content, options: WriteOptions = {}): void {
  writeFiles({ [path]: text }, options);
}

/** Each text goes to a draft beside its file, and no draft is renamed until all are whole. */
export function writeFiles(texts: Record<string, Content>, options: WriteOptions = {}): void {
  const files = Object.entries(texts);
  for (const [path, text] of files) explaining(path, () => check(path, options, text));

  const drafts: { path: string; text: Content; target: string; draft: string }[] = [];
  try {
    for (const [path, text] of files) {
      explaining(path, () => {
        const existing = fs.statSync(path, { throwIfNoEntry: false });
        const stream = streamAt(path);
        if (stream) return stream(text);
        const target = realPath(path);
        const draft = join(dirname(target), `.history-lab-${randomUUID()}`);
        drafts.push({ path, text, target, draft });
        // The atomic-write libraries call write() once, and so miss a disk that fills partway.
        fs.writeFileSync(draft, text, { flag: "wx", flush: true, mode: existing?.mode });
        if (existing) fs.chmodSync(draft, existing.mode);
      });
    }
    for (const { path, text, target, draft } of drafts) {
      explaining(path, () => fs.renameSync(draft, target));
      if (options.isReport) recordReport(target, text);
    }
  } finally {
    for (const { draft } of drafts) fs.rmSync(draft, { force: true });
  }
}

export function makeFolder(path: string): void {
  explaining(path, () => fs.mkdirSync(path, { recursive: true }));
}

/** Whether two paths lead to one file, which need not exist yet. */
export function isSameFile(path: string, other: string): boolean {
  try {
    return realPath(path) === realPath(other);
  } catch {
    return false;
  }
}

function check(path: string, options: WriteOptions, text?: Content): void {
  if (process.platform === "win32" && /[<>:"|?*]/.test(basename(path))) {
    throw new Error('on Windows, a name cannot hold any of < > : " | ? *');
  }
  if (streamAt(path)) return;
  const existing = fs.statSync(path, { throwIfNoEntry: false });
  if (existing?.isDirectory() || /[\\/]$/.test(path)) throw new Error("it is a folder");
  if (existing && !existing.isFile()) throw new Error("it is not a file");
  fs.accessSync(dirname(realPath(path)), fs.constants.W_OK);
  if (!existing) return;
  fs.accessSync(path, fs.constants.W_OK);

  const losesNothing =
    existing.size === 0 ||
    (existing.size === Buffer.byteLength(text ?? "") &&
      fs.readFileSync(path).equals(Buffer.from(text ?? "")));
  if (options.overwrite || losesNothing || options.isEarlierCopy?.(path)) return;
  const isInput = options.inputs?.some((input) => isSameFile(input, path));
  const state = isInput ? "input" : reportState(realPath(path));
  if (state !== "unedited") throw new FileKeptError(path, state);
}

/** /dev/stdout, /dev/null and pipes hold nothing that could be lost, and must not be renamed over. */
function streamAt(path: string): ((text: Content) => void) | undefined {
  const stats = fs.statSync(path, { throwIfNoEntry: false, bigint: true });
  if (!stats) return undefined;
  const ours = [process.stdout, process.stderr].find((_, at) => {
    const { dev, ino } = fs.fstatSync(at + 1, { bigint: true });
    return ino !== 0n && dev === stats.dev && ino === stats.ino;
  });
  if (ours) return (text) => void ours.write(text);
  if (stats.isCharacterDevice() || stats.isFIFO()) return (text) => fs.writeFileSync(path, text);
  return undefined;
}

/** Follows links, even one to a file that is yet to be made. */
function realPath(path: string): string {
  if (fs.statSync(path, { throwIfNoEntry: false })) return fs.realpathSync.native(path);
  const folder = fs.realpathSync.native(dirname(path));
  const isLink = fs.lstatSync(path, { throwIfNoEntry: false });
  return isLink ? realPath(resolve(folder, fs.readlinkSync(path))) : join(folder, basename(path));
}

const NO_FOLDER = "its folder does not exist. Make it, or name another";
const NO_ROOM = "there is no room for it. Free some space, and try again";
const READ_ONLY = "it or its folder is read-only. Change that, or write somewhere else";
/** Windows does not let a file be replaced while a program such as Excel has it open. */
const IN_USE = "it is open in another program, or read-only. Close it, or write somewhere else";
const REASONS: Record<string, string> = {
  ENOENT: NO_FOLDER,
  ENOTDIR: NO_FOLDER,
  ENOSPC: NO_ROOM,
  EDQUOT: NO_ROOM,
  EFBIG: NO_ROOM,
  EACCES: READ_ONLY,
  EROFS: READ_ONLY,
  EPERM: IN_USE,
  EBUSY: IN_USE,
};

function explaining(path: string, action: () => void): void {
  try {
    action();
  } catch (error) {
    if (error instanceof UsageError) throw error;
    const reason = REASONS[Object(error).code] ?? `${messageOf(error)}. Name another file`;
    throw new UsageError(`Cannot write ${path}: ${reason}.`);
  }
}
