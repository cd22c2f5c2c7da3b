// How an answer to each kind of an instructor's own question is marked.
import { choiceKey, numberKey, yesNoKey } from "../keys.ts";
import type { Key } from "../keys.ts";
import type { OwnQuestion } from "./question.ts";

/** Without its `answer`, a question's key can still tell which answers are unreadable. */
export function ownKey({ kind, answer = [""], anyOrder }: OwnQuestion, shuffled: string[]): Key {
  if (kind === "list") return itemsKey(answer, anyOrder);
  const keys = answer.map((right) => {
    if (kind === "number") return numberKey(Number(right));
    if (kind === "yes-no") return yesNoKey(right === "yes");
    return kind === "choice" ? choiceKey(right, shuffled) : textKey(right);
  });
  const [first] = keys as [Key];
  return {
    ...first,
    check: (typed) => keys.some(({ check }) => check(typed) === true) || first.check(typed),
  };
}

function textKey(right: string): Key {
  return { answer: right, form: "a short answer", check: (typed) => bare(typed) === bare(right) };
}

function itemsKey(items: string[], anyOrder = false): Key {
  const spelt = (list: string[]): string => {
    const filled = list.map(bare).filter(Boolean);
    return JSON.stringify(anyOrder ? filled.sort() : filled);
  };
  return {
    answer: items.join(", "),
    form: `a list, ${anyOrder ? "in any order" : "in order"}, with commas between`,
    check: (typed) => readingsOf(typed).some((list) => spelt(list) === spelt(items)),
  };
}

/** "a, b and c", "[a, b, c]", "a b c" and a line for each are one list. In "1,200, 90" a comma has two uses. */
function readingsOf(typed: string): string[][] {
  const text = typed.normalize("NFKC").replace(/^\s*- /gm, "");
  const forms = [
    text,
    text.replace(/^\[(.*)\]\.?$/s, "$1"),
    text.replace(/(?<=\d),(?=\d{3})/g, ""),
  ];
  const dividers = [/[,;\n]/, /[,;\n]|\band\b/i, /[,;\s]/];
  return forms.flatMap((form) => dividers.map((divider) => form.split(divider)));
}

/** Case, spacing, quotes and a closing full stop make no difference. Other marks may be code, so they do. */
export function bare(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/["'`‘’“”]/g, "")
    .replace(/\s*([^\p{L}\p{N}\s])\s*/gu, "$1")
    .replace(/\s+/g, " ")
    .trim()
    .replace(/(?<=.)[.!]$/, "");
}
