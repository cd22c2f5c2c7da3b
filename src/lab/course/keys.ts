// The kinds of answer that can be marked, and the many ways in which people type each.
import { count, figure, listed } from "../../core/words.ts";

export interface Key {
  /** The right answer, as the instructor's copy prints it. */
  answer: string;
  /** What to type: "a number". */
  form: string;
  /** true, false, or what to say about an answer that could not be read. */
  check(typed: string): boolean | string;
}

/** "**[Yes.]**" becomes "yes". */
function plain(typed: string): string {
  return typed
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s#.*/g, "")
    .replace(/^\s*- /gm, "")
    .replace(/[[\](){}]/g, " ")
    .replace(/["'`‘’“”]|(?<![\d*])\*+|\*+(?![\d*])/g, "")
    .trim()
    .replace(/\s*[.!]$/, "");
}

type AnswerCheck = Key["check"];

/**
 * A remark starts at a bracket, a dash or "because". After a single value, it also starts at a word
 * that follows any punctuation.
 */
const REMARK = /\(|\s[-–—]+\s(?=\p{L})|[,;:.]?\s+(?=(because|since|as)\b)/giu;
const REMARK_AFTER_ONE = new RegExp(`${REMARK.source}|[,;:.)!\\n]\\s*(?=\\p{L})`, "giu");

/**
 * Lets a remark follow the answer, as in "4 (235 tokens)" or "No, it is not". The answer counts as
 * unreadable if the remark offers a second answer. It also does if it looks wrong and the remark
 * has a number in it, since that number may be what was meant.
 */
function allowingRemark(
  start: RegExp,
  check: AnswerCheck,
  namesAnother?: (remark: string) => boolean,
): AnswerCheck {
  return (typed) => {
    const whole = check(typed);
    if (typeof whole === "boolean") return whole;
    for (const { index, 0: mark } of typed.matchAll(start)) {
      const [answer, remark] = [typed.slice(0, index), typed.slice(index + mark.length)];
      const verdict = plain(answer) && check(answer);
      if (typeof verdict === "string") continue;
      const hedges = /^(or|and|maybe|perhaps)\b/.test(plain(remark)) || namesAnother?.(remark);
      return hedges || (!verdict && /\d/.test(remark)) ? whole : verdict;
    }
    return whole;
  };
}

/** 2710, 2,710, 2 710 and "2710 tokens" are one number. So are 15.5 and 15,5. */
export function numberKey(value: number): Key {
  const advice = "Write one number, in digits, with any sum worked out.";
  const check: AnswerCheck = (typed) => {
    // What follows an "=" inside brackets is part of a remark.
    const [working = ""] = /^(?:[^()]|\([^()]*\))*=/.exec(typed.normalize("NFKC")) ?? [];
    const text = plain(typed.normalize("NFKC").slice(working.length))
      .replace(/^(turn|about|roughly|~|≈)\s*/, "")
      .replace(/\s*((prompt )?tokens?|messages?|times|x|×|(st|nd|rd|th)( turn)?)$/, "");
    if (/^[1-9]\d{0,2}\.(?!000)\d{3}$/.test(text)) {
      return `${text} could mean two things. Write thousands without a point.`;
    }
    const isGrouped =
      /^\d{1,3}([,_ ]\d{3})+(\.\d+)?$/.test(text) &&
      !/\d[)\]}]?\s*[([{]\d/.test(typed.slice(working.length));
    const digits = isGrouped ? text.replace(/[,_ ]/g, "") : text.replace(/,(?=\d\d?$)/, ".");
    if (!/^\d+(\.\d+)?$/.test(digits)) return advice;
    if (figure(Number(digits)) === figure(value)) return true;
    // "4 235" and "turn 4 = 235" may each be two numbers, of which the first is the answer.
    const mayBeTwo = text.includes(" ") || (/\d/.test(working) && !/[-+*/x×÷−]/.test(working));
    return mayBeTwo && advice;
  };
  return {
    answer: figure(value),
    form: "a number",
    check: allowingRemark(REMARK_AFTER_ONE, check),
  };
}

/** Of the numbers in an answer, the one that a key would take it to mean. */
export function numberMeant(typed: string): number | undefined {
  return (typed.match(/\d+([,_\s]\d{3})*(\.\d+)?/g) ?? [])
    .map((digits) => Number(digits.replace(/[,_\s]/g, "")))
    .find((value) => numberKey(value).check(typed) === true);
}

/**
 * Says why an answer cannot be read as a number, in a copy of the lab that has no key. A key reads
 * "23 682" or "9802 (218 + 9584)" only if it is right, so this accepts any that could be right.
 */
export function misreadNumber(typed: string): string | undefined {
  return numberMeant(typed) === undefined ? misreadBy(numberKey(NaN))(typed) : undefined;
}

/** 1, 3, 5 and [1,3,5] and 1 3 5 are one list. */
export function listKey(values: number[]): Key {
  return {
    answer: values.join(", "),
    form: `${values.length} numbers, with commas between`,
    check: allowingRemark(REMARK, (typed) => {
      const items = itemsOf(plain(typed).replace(/\b(rules?|messages?)\b/g, ""));
      if (items.length !== values.length || !items.every((item) => /^\d+$/.test(item))) {
        return `Write ${count(values.length, "whole number")}, with commas between them.`;
      }
      return items.every((item, at) => Number(item) === values[at]);
    }),
  };
}

export function yesNoKey(isYes: boolean): Key {
  const check: AnswerCheck = (typed) => {
    const word = /^(?:(yes|y|true)|no|n|false)$/.exec(plain(typed));
    return word ? (word[1] !== undefined) === isYes : "Write just yes or no.";
  };
  const namesAnother = (remark: string): boolean => /\b(yes|no)$/.test(plain(remark));
  return {
    answer: isYes ? "yes" : "no",
    form: "yes or no",
    check: allowingRemark(REMARK_AFTER_ONE, check, namesAnother),
  };
}

/** `options` has the whole line of each letter, which may be pasted in its place. */
export function letterKey(letter: string, letters: string[], options: string[] = []): Key {
  const words = (text: string): string => plain(text).replace(/\s+/g, " ");
  const check: AnswerCheck = (typed) => {
    const text = words(typed).replace(/^(result|option) /, "");
    const chosen = letters[options.map(words).indexOf(text)] ?? text.toUpperCase();
    return letters.includes(chosen) ? chosen === letter : `Write just ${listed(letters, "or")}.`;
  };
  const namesAnother = (remark: string): boolean =>
    letters.includes(itemsOf(plain(remark)).at(-1)?.toUpperCase() ?? "") ||
    options.some((option) => words(option.slice(2)) === words(remark));
  return {
    answer: letter,
    form: listed(letters, "or"),
    check: allowingRemark(REMARK_AFTER_ONE, check, namesAnother),
  };
}

/** ["red", "green"] → ["A) red", "B) green"] */
export function lettered(options: string[]): string[] {
  return options.map((option, at) => `${letterAt(at)}) ${option}`);
}

/** The key to a choice among `options`, in the order in which they are shown. */
export function choiceKey(right: string, options: string[]): Key {
  const letters = options.map((_, at) => letterAt(at));
  return letterKey(letterAt(options.indexOf(right)), letters, lettered(options));
}

function letterAt(at: number): string {
  return String.fromCharCode(65 + at);
}

/**
 * The answer is some of `modes`, in any order. Since `none` is a mode, an empty answer is
 * "nothing".
 */
export function modesKey(right: string[], modes: string[]): Key {
  const check: AnswerCheck = (typed) => {
    const text = plain(typed)
      .replace(/\s*\+\s*/g, "+")
      .replace(/(last|pairs) (?=\d)/g, "$1")
      .replace("user only", "user-only");
    const chosen = new Set(itemsOf(text).filter((item) => !/^(nothing|only)$/.test(item)));
    if (![...chosen].every((item) => modes.includes(item))) {
      return `Choose from ${listed(modes)}.`;
    }
    return chosen.size === right.length && right.every((mode) => chosen.has(mode));
  };
  return {
    answer: right.join(", ") || "nothing",
    form: `mode names, with commas between${right.length ? "" : ', or "nothing"'}`,
    check: allowingRemark(REMARK, check),
  };
}

function itemsOf(text: string): string[] {
  return text.split(/[\s,;、&]+/).filter((item) => item !== "" && item !== "and");
}

/** Uses a key only to say why an answer cannot be read, and never whether it is right. */
export function misreadBy({ check }: Key): (typed: string) => string | undefined {
  return (typed) => {
    const verdict = check(typed);
    return typeof verdict === "string" ? verdict : undefined;
  };
}
