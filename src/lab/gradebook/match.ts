// Decides whose each mark is. A file says who it is from twice: by the id that was typed into it, and
// by the name that the course system gave it. Where those disagree, nobody gets its marks.
import { UsageError } from "../../core/errors.ts";
import { figure, listed } from "../../core/words.ts";
import { bareId, studentKey } from "../course/student.ts";
import { flag, hasOwnWork, unmarked } from "./grade.ts";
import type { Grade } from "./grade.ts";
import { indexed } from "./indexed.ts";
import { latestOf } from "./latest.ts";
import type { Enrolled, Roster } from "./roster.ts";
import { uploaderFinder, uploaderLabel } from "./uploader.ts";

/** `--accept all` accepts every file whose typed id belongs to nobody else. */
const EVERYONE = "all";

/**
 * Takes a row for each file, and gives one for each student. `accepted` names those whose file is
 * their own, whatever id it bears.
 */
export function matchClass(
  files: Grade[],
  maxScore: number,
  roster?: Roster,
  accepted: string[] = [],
): Grade[] {
  const ownersOf = ownerFinder(roster?.students ?? []);
  const { rows, doubts } = enrolByUploader(files, roster, ownersOf);
  settleDoubts(rows, doubts, accepted, ownersOf);
  const missing = roster ? enrolByTypedId(rows, roster, ownersOf) : [];
  const counted = withoutReplaced(rows);
  flagDuplicates(counted);
  const absent = missing.map((enrolled) =>
    flag({ ...unmarked(enrolled.id, maxScore), enrolled }, "missing", "Nothing was handed in."),
  );
  const { compare } = new Intl.Collator("en", { numeric: true });
  return [...counted, ...absent].sort((a, b) =>
    compare(studentKey(a.student), studentKey(b.student)),
  );
}

/** Chooses each uploader's file, and finds them on the roster. `doubts` says why a file may not be theirs. */
function enrolByUploader(
  files: Grade[],
  roster: Roster | undefined,
  ownersOf: OwnerFinder,
): { rows: Grade[]; doubts: Map<Grade, string> } {
  const byUploader = [...indexed(files, (row) => (uploaderOf(row) ? [uploaderOf(row)!] : []))];
  const uploaders = byUploader.map(([, [first]]) => first!.upload!.uploader!);
  const findUploader = roster && uploaderFinder(roster, uploaders);
  const rows = files.filter((row) => !uploaderOf(row));
  const doubts = new Map<Grade, string>();

  for (const [at, [label, own]] of byUploader.entries()) {
    const candidates = findUploader?.(uploaders[at]!);
    const ownerOf = (row: Grade): Enrolled | undefined =>
      row.work && ownersOf(row.student).find((student) => candidates?.includes(student));
    for (const row of latestOf(own, (one) => ownerOf(one) !== undefined)) {
      rows.push(row);
      row.enrolled = ownerOf(row);
      if (row.enrolled || !candidates) continue;
      const typed = row.student;
      const [owner] = ownersOf(typed);
      row.enrolled = candidates.length === 1 ? candidates[0] : undefined;
      if (row.enrolled || owner) row.student = row.enrolled?.id ?? label;
      if (row.work && (row.enrolled || owner)) {
        const whose = owner ? "another student's" : "not on the roster";
        const stranger = row.enrolled ? "" : " The roster does not show who the uploader is.";
        doubts.set(
          row,
          `${label} uploaded a file with the id ${typed}, which is ${whose}.${stranger}`,
        );
      }
    }
  }
  return { rows, doubts };
}

/** Withholds the mark of each doubtful or shared file, unless the instructor has accepted it. */
function settleDoubts(
  rows: Grade[],
  doubts: Map<Grade, string>,
  accepted: string[],
  ownersOf: OwnerFinder,
): void {
  const shared = sharedIds(rows);
  for (const [row, others] of shared) {
    if (row.enrolled || doubts.has(row)) continue;
    doubts.set(row, `${uploaderOf(row)} and ${others} both uploaded a file with this id.`);
  }
  const isNamed = (row: Grade, name: string): boolean =>
    name === EVERYONE
      ? !shared.has(row) && !(row.enrolled && ownersOf(row.work!.submission.student).length)
      : [row.student, row.upload!.uploader!.number].some(
          (id) => studentKey(id) === studentKey(name),
        );
  const unmatched = accepted.find(
    (name) => name !== EVERYONE && ![...doubts.keys()].some((row) => isNamed(row, name)),
  );
  if (unmatched)
    throw new UsageError(`--accept: no row of ${unmatched} is flagged mismatch. Check the id.`);
  for (const [row, doubt] of doubts) {
    if (!accepted.some((name) => isNamed(row, name))) withhold(row, doubt);
    else if (!row.enrolled) row.student = row.work!.submission.student;
  }
}

function uploaderOf({ upload }: Grade): string | undefined {
  return upload?.uploader && uploaderLabel(upload.uploader);
}

function withhold(row: Grade, doubt: string): void {
  const worth = row.score === null ? "" : ` As it stands, it would score ${figure(row.score)}.`;
  const remedy = ` If it is their own work, add --accept ${row.enrolled?.id ?? row.upload!.uploader!.number}.`;
  flag(row, "mismatch", doubt + worth + remedy).score = null;
}

/** The rows whose typed id is also in a file from another uploader, each with one such uploader. */
function sharedIds(rows: Grade[]): Map<Grade, string> {
  const byTypedId = indexed(rows, (row) =>
    row.work && uploaderOf(row) ? [studentKey(row.work.submission.student)] : [],
  );
  const pairs = [...byTypedId.values()].flatMap((same) =>
    same.flatMap((row) => {
      const other = same.find((one) => uploaderOf(one) !== uploaderOf(row));
      return other ? [[row, uploaderOf(other)!] as const] : [];
    }),
  );
  return new Map(pairs);
}

type OwnerFinder = (typed: string) => Enrolled[];

/** The roster's own column decides first. Failing that, ab1 may be #ab1, or a student's other id. */
function ownerFinder(students: Enrolled[]): OwnerFinder {
  const byId = indexed(students, ({ id }) => [studentKey(id)]);
  const byBareId = indexed(students, ({ id, otherIds }) => [id, ...otherIds].map(bareId));
  return (typed) =>
    byId.get(studentKey(typed)) ??
    (byBareId.get(bareId(typed)) ?? []).filter(({ id, otherIds }) =>
      [studentKey(id), ...otherIds].some((other) => mayBeSame(other, studentKey(typed))),
    );
}

/** Two different addresses are two people. */
function mayBeSame(a: string, b: string): boolean {
  return a === b || (bareId(a) === bareId(b) && !(a.includes("@") && b.includes("@")));
}

/** Places the rows that no uploader has placed, and gives the students who are left with none. */
function enrolByTypedId(rows: Grade[], { students }: Roster, ownersOf: OwnerFinder): Enrolled[] {
  const unplaced = rows.filter((row) => !row.enrolled && !row.flags.includes("mismatch"));
  for (const row of unplaced) {
    // A file that cannot be read is known only by its name, which may be like smith_ab123.
    const named = !row.work && ownersOf(row.student.split("_").at(-1)!)[0];
    if (named && ownersOf(row.student).length === 0) row.student = named.id;
  }
  const claims = indexed(unplaced, (row) => ownersOf(row.student).map(({ id }) => id));
  for (const row of unplaced) {
    const key = studentKey(row.student);
    const owners = ownersOf(row.student);
    const ids = [...new Set(owners.map(({ id }) => id))];
    const isOnlyClaim = (id: string): boolean =>
      claims.get(id)!.every(({ student }) => studentKey(student) === key);
    if (ids.some((id) => studentKey(id) === key) || (ids.length === 1 && isOnlyClaim(ids[0]!))) {
      row.enrolled = owners[0];
    } else {
      const doubt = ids.length ? ` It may be ${ids.join(" or ")}, but more than one id fits.` : "";
      flag(row, "unknown", `This ${row.work ? "id" : "name"} is not on the roster.${doubt}`);
    }
  }
  const present = new Set(
    rows.flatMap(({ enrolled, student }) => studentKey(enrolled?.id ?? student)),
  );
  const absent = students.filter((one) => !one.isTestStudent && !present.has(studentKey(one.id)));
  return [...new Map(absent.map((one) => [studentKey(one.id), one])).values()];
}

/** A submission that came another way, such as by email, replaces a wrong or damaged upload. */
function withoutReplaced(rows: Grade[]): Grade[] {
  const marked = indexed(rows.filter(hasOwnWork), ({ enrolled }) =>
    enrolled ? [enrolled.id] : [],
  );
  const kept: Grade[] = [];
  for (const row of rows) {
    const better = !row.work && row.enrolled && marked.get(row.enrolled.id)?.[0];
    if (!better) kept.push(row);
    else flag(better, "resubmitted", `${better.upload!.file} counts, and not ${row.upload!.file}.`);
  }
  return kept;
}

function flagDuplicates(rows: Grade[]): void {
  const byStudent = indexed(rows, ({ enrolled, student, flags }) =>
    flags.includes("mismatch") ? [] : [studentKey(enrolled?.id ?? student)],
  );
  for (const same of byStudent.values()) {
    for (const row of same.length > 1 ? same : []) {
      const other = same.find((one) => one !== row)!.upload!.file;
      const others = listed([other, ...(same.length > 2 ? [`${same.length - 2} more`] : [])]);
      flag(row, "duplicate", `${row.upload!.file} has the same id as ${others}.`);
    }
  }
}
