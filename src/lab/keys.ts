// The kinds of answer that can be marked, and the many ways in which people type each.
import { count, figure, listed } from "../words.ts";

export interface Key {
  /** The right answer, as the instructor's copy prints it. */
  answer: string;
  /** What to type: "a number". */
  form: string;
  /** true, false, or what to say about an answer that is not of the right form. */
  check(typed: string): boolean | string;
}

function plain(typed: string): string {
  return typed
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s#.*/g, "")
    .replace(/^\s*- /gm, "")
    .replace(/[[\](){}"'`*‘’“”]/g, "")
    .trim()
    .replace(/[.!]$/, "");
}

/** 2710, 2,710, 2 710 and "2710 tokens" are one number. So are 15.5 and 15,5. */
export function numberKey(value: number): Key {
  return {
    answer: figure(value),
    form: "a number",
    check(typed) {
      const text = plain(typed)
        .replace(/^.*=\s*|^turn\s*/s, "")
        .replace(/\s*((prompt )?tokens?|messages?|times|x|×)$/, "");
      if (/^[1-9]\d{0,2}\.(?!000)\d{3}$/.test(text)) {
        return `${text} could mean two things. Write thousands without a point.`;
      }
      const digits = /^\d{1,3}([,_ ]\d{3})+(\.\d+)?$/.test(text)
        ? text.replace(/[,_ ]/g, "")
        : text.replace(/,(?=\d\d?$)/, ".");
      if (!/^\d+(\.\d+)?$/.test(digits)) return "Write one number, with any sum worked out.";
      return figure(Number(digits)) === figure(value);
    },
  };
}

/** 1, 3, 5 and [1,3,5] and 1 3 5 are one list. */
export function listKey(values: number[]): Key {
  return {
    answer: values.join(", "),
    form: `${values.length} numbers, with commas between`,
    check(typed) {
      const items = itemsOf(plain(typed).replace(/\b(rules?|messages?)\b/g, ""));
      if (items.length !== values.length || !items.every((item) => /^\d+$/.test(item))) {
        return `Write ${count(values.length, "whole number")}, with commas between them.`;
      }
      return items.every((item, at) => Number(item) === values[at]);
    },
  };
}

export function yesNoKey(isYes: boolean): Key {
  return {
    answer: isYes ? "yes" : "no",
    form: "yes or no",
    check(typed) {
      const word = /^(?:(yes|y|true)|no|n|false)$/.exec(plain(typed));
      return word ? (word[1] !== undefined) === isYes : "Write just yes or no.";
    },
  };
}

/** `options` has the whole line of each letter, which may be pasted in its place. */
export function letterKey(letter: string, letters: string[], options: string[] = []): Key {
  return {
    answer: letter,
    form: listed(letters, "or"),
    check(typed) {
      const text = plain(typed).replace(/^(result|option) /, "");
      const chosen = letters[options.map(plain).indexOf(text)] ?? text.toUpperCase();
      return letters.includes(chosen) ? chosen === letter : `Write just ${listed(letters, "or")}.`;
    },
  };
}

/** Some of the modes that were run, in any order. `none` is a mode, so having none is "nothing". */
export function modesKey(right: string[], modes: string[]): Key {
  return {
    answer: right.join(", ") || "nothing",
    form: `mode names, with commas between${right.length ? "" : ', or "nothing"'}`,
    check(typed) {
      const text = plain(typed)
        .replace(/\s*\+\s*/g, "+")
        .replace(/(last|pairs) (?=\d)/g, "$1")
        .replace("user only", "user-only");
      const chosen = new Set(itemsOf(text).filter((item) => !/^(nothing|only)$/.test(item)));
      if (![...chosen].every((item) => modes.includes(item))) {
        return `Choose from ${listed(modes)}.`;
      }
      return chosen.size === right.length && right.every((mode) => chosen.has(mode));
    },
  };
}

function itemsOf(text: string): string[] {
  return text.split(/[\s,;、&]+/).filter((item) => item !== "" && item !== "and");
}
