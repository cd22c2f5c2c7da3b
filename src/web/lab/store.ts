// Keeps one student's work on one lab in the browser's storage, and in step with their other tabs.
import { hashOf } from "../../core/hash.ts";
import type { LabSpec } from "../../lab/course/spec.ts";
import { studentKey } from "../../lab/course/student.ts";
import { progressSchema } from "./progress.ts";
import type { Change, Progress } from "./progress.ts";

/**
 * Tells one lab from another. All pages on a host share its storage, and in some browsers so do all
 * local files.
 */
export function labKey(spec: LabSpec): string {
  return hashOf({ ...spec, student: undefined, live: undefined });
}

/** Gives undefined if `use` throws, as it does when a browser refuses its storage or that is full. */
export function ifAllowed<Value>(use: () => Value): Value | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

export class Store {
  progress: Progress;
  /** Whether the browser has the latest change. */
  isStored = false;
  /** Whether it held work that could not be read. */
  wasDamaged = false;
  readonly #student: string;
  readonly #key: string;
  /** The stored text that `progress` already takes into account. */
  #seen: string | undefined;

  constructor(spec: LabSpec, blank: Progress) {
    this.progress = blank;
    this.#student = `history-lab/${hashOf(studentKey(spec.student))}/`;
    // A newer program may ask other questions for the same spec, and that is another lab too.
    this.#key = this.#student + hashOf([labKey(spec), blank.answers]);
    this.change((progress) => progress);
  }

  /** The change is made to what is stored, so that a tab which has fallen behind undoes nothing. */
  change(change: Change): void {
    this.catchUp();
    this.progress = change(this.progress);
    const text = JSON.stringify(this.progress);
    this.isStored = this.#write(this.#key, text);
    if (this.isStored) this.#seen = text;
  }

  catchUp(): void {
    const text = ifAllowed(() => localStorage.getItem(this.#key));
    if (text === null) this.isStored = false;
    if (!text || text === this.#seen) return;
    this.#seen = text;
    const stored = parsed(text);
    if (stored) {
      this.progress = stored;
    } else {
      this.wasDamaged = true;
      this.#write(`unreadable ${hashOf(text)} ${this.#key}`, text);
    }
  }

  /** The student's work on other labs, of which one may be this lab before it was handed out again. */
  otherLabs(): Progress[] {
    return (ifAllowed(() => Object.entries<string>(localStorage)) ?? [])
      .filter(([key]) => key.startsWith(this.#student) && key !== this.#key)
      .flatMap(([, text]) => parsed(text) ?? []);
  }

  #write(key: string, text: string): boolean {
    return ifAllowed(() => (localStorage.setItem(key, text), true)) ?? false;
  }
}

function parsed(text: string): Progress | undefined {
  return ifAllowed(() => progressSchema.parse(JSON.parse(text)));
}
