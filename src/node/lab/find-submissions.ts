// Finds what was handed in, in a course system's zip or in a folder, and who uploaded each file.
import { readdirSync, realpathSync, statSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { setImmediate } from "node:timers/promises";
import { messageOf, UsageError } from "../../core/errors.ts";
import { figure, listed } from "../../core/words.ts";
import { uploaderIn } from "../../lab/gradebook/uploader.ts";
import type { Upload, Uploader } from "../../lab/gradebook/uploader.ts";
import { SUBMISSION_KIND } from "../../lab/marking/submission.ts";
import { decodeText, readBytes } from "../text-file.ts";
import { MOST_SUBMISSION_BYTES } from "./submission-file.ts";
import { checkZipSize, openZip } from "./zip.ts";
import type { ZippedFile, ZipSize } from "./zip.ts";

/** A download's files and expanded size include those of the zips inside it. */
const DOWNLOAD = { bytes: 500e6, expandedBytes: 2000e6, files: 100_000 };
const STUDENT_ZIP = { bytes: 50e6, expandedBytes: 100e6, files: 5000 };

const IGNORED = /(^|\/)(\._[^/]*|\.DS_Store|\.git|__MACOSX|node_modules)(\/|$)/;
const ZIP = /\.zip$/i;
const OTHER_ARCHIVE = /\.(7z|rar|tar|t?gz)$/i;

/** A file on the disk or in a zip. Its path goes through any zips that hold it. */
interface Found extends ZippedFile {
  uploader?: Uploader;
}

export async function findUploads(
  paths: string[],
  signal: AbortSignal,
): Promise<{ uploads: Upload[]; unopened: string[] }> {
  const uploads: Upload[] = [];
  const strays: string[] = [];
  const unopened: string[] = [];

  const take = async (found: Found, isNamed = false): Promise<void> => {
    const read = async (): Promise<string> => {
      // Marking never waits for anything, so Ctrl-C needs this chance to be heard.
      await setImmediate();
      signal.throwIfAborted();
      return decodeText(await readUpTo(found, MOST_SUBMISSION_BYTES), found.path);
    };
    signal.throwIfAborted();
    if (isNamed || (await isSubmission(found))) uploads.push({ ...uploadOf(found), read });
    else passOver(found);
  };
  const passOver = (found: Found, problem?: string): void => {
    if (found.uploader) uploads.push({ ...uploadOf(found), problem });
    else if (problem) unopened.push(`Not marked: ${problem}`);
    else strays.push(found.path);
  };
  // One student's bad zip is that student's problem, and does not stop the class.
  const takeStudentZip = async (found: Found): Promise<ZipSize | undefined> => {
    try {
      const zip = await contentsOf(found, STUDENT_ZIP);
      for (const inside of zip.entries) await take(inside);
      passOver(found);
      return zip;
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      return void passOver(found, error.message);
    }
  };
  const takeDownload = async (found: Found): Promise<void> => {
    const { entries, ...size } = await contentsOf(found, DOWNLOAD);
    for (const inside of entries) {
      const added = await (ZIP.test(inside.path) ? takeStudentZip(inside) : take(inside));
      size.files += added?.files ?? 0;
      size.expandedBytes += added?.expandedBytes ?? 0;
      checkZipSize(size, found.path, DOWNLOAD);
    }
  };

  for (const [path, isNamed] of filesIn(paths, unopened)) {
    const found = onDisk(path);
    if (!ZIP.test(path)) await take(found, isNamed);
    else if (found.uploader && !isNamed) await takeStudentZip(found);
    else {
      // A download may have any name, even one that looks like a student's file.
      await takeDownload({ ...found, uploader: undefined }).catch((error: unknown) => {
        if (!(error instanceof UsageError)) throw error;
        if (!isNamed) return passOver(found, error.message);
        throw new UsageError(
          `${error.message} Download it again, or unzip it and name the folder.`,
        );
      });
    }
  }
  return { uploads, unopened: [...unopened, ...strayNotices(strays, uploads)] };
}

/**
 * Lists each file once, with true if its own path was given, and false if it was found in a folder.
 */
function filesIn(paths: string[], unopened: string[]): [string, boolean][] {
  const files = new Map<string, [string, boolean]>();
  // Links are not followed: one in a student's upload could point at anyone's file.
  const search = (folder: string): void => {
    try {
      for (const entry of readdirSync(folder, { withFileTypes: true })) {
        const path = join(folder, entry.name);
        if (IGNORED.test(entry.name)) continue;
        if (entry.isDirectory()) search(path);
        else if (entry.isFile()) files.set(realpathSync(path), [path, false]);
      }
    } catch (error) {
      unopened.push(`Cannot look in ${folder}: ${messageOf(error)}`);
    }
  };
  for (const path of paths) {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) throw new UsageError(`There is no file or folder ${path}. Check the path.`);
    if (stats.isDirectory()) search(path);
    else if (OTHER_ARCHIVE.test(path)) throw new UsageError(`Unpack ${path}, and name the folder.`);
    else files.set(realpathSync(path), [path, true]);
  }
  return [...files.values()].sort(([a], [b]) => a.localeCompare(b, "en"));
}

function onDisk(file: string): Found {
  const { size, mtimeMs } = statSync(file);
  const path = file.replaceAll(sep, "/");
  const read = async (): Promise<Buffer> => readBytes(file, size);
  return { path, bytes: size, savedAtMs: mtimeMs, read, uploader: uploaderIn(path) };
}

async function contentsOf(
  zip: Found,
  most: typeof DOWNLOAD,
): Promise<ZipSize & { entries: Found[] }> {
  const { entries, ...size } = await openZip(await readUpTo(zip, most.bytes), zip.path, most);
  const inside = entries
    .filter(({ path }) => !IGNORED.test(path))
    .map((entry) => ({
      ...entry,
      path: `${zip.path}/${entry.path}`,
      // A student chooses the names and dates inside their own zip, so those say nothing.
      savedAtMs: zip.uploader ? zip.savedAtMs : entry.savedAtMs,
      uploader: zip.uploader ?? uploaderIn(`${zip.path}/${entry.path}`),
    }));
  return { ...size, entries: inside };
}

async function readUpTo({ path, bytes, read }: Found, mostBytes: number): Promise<Buffer> {
  if (bytes <= mostBytes) return read();
  throw new UsageError(`${path} is larger than the limit of ${figure(mostBytes / 1e6)} MB.`);
}

function uploadOf({ path, savedAtMs, uploader }: Found): Upload {
  return { file: path, savedAtMs, uploader };
}

/**
 * A file counts if it has a submission's name, so that a damaged one is still reported. A renamed
 * submission is recognised by its text.
 */
async function isSubmission(found: Found): Promise<boolean> {
  const name = found.path.split("/").at(-1)!;
  if (/[._]submission(?![_-]?metadata).*\.json(\.txt|\.rtf)?$/i.test(name)) return true;
  if (!/\.(json|txt)$/i.test(name)) return false;
  return readUpTo(found, MOST_SUBMISSION_BYTES).then(
    (bytes) => bytes.includes(SUBMISSION_KIND),
    () => false,
  );
}

/**
 * Warns of files that look like somebody's work, but are not submissions and have no known
 * uploader.
 */
function strayNotices(strays: string[], uploads: Upload[]): string[] {
  const folders = new Set(uploads.map(({ file }) => dirname(file)));
  const isBesideSubmission = (path: string): boolean =>
    path.endsWith("answers.yaml") && /(^|\/)answers/.test(path) && folders.has(dirname(path));
  const archives = strays.filter((path) => OTHER_ARCHIVE.test(path));
  const answers = strays.filter(
    (path) => /answers[^/]*\.(ya?ml|txt|rtf)$/i.test(path) && !isBesideSubmission(path),
  );
  return [
    ...(archives.length ? [`Not marked until unpacked: ${listed(archives)}`] : []),
    ...(answers.length ? [`Not marked, as these are not submissions: ${listed(answers)}`] : []),
  ];
}
