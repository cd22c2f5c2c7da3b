// Whether a text mentions a fact: "Ravi" is in "**RAVI's** desk", but not in "gravity".

/** A letter or digit of a script that puts spaces between words. 東京 needs no space around it. */
const WORD = String.raw`(?![\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{scx=Hang}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmr}\p{sc=Mymr}])[\p{L}\p{M}\p{N}]`;
const IS_WORD = new RegExp(`^${WORD}`, "u");
const WORD_BEFORE = new RegExp(`${WORD}$`, "u");

/** True if the text mentions any of the alternatives. */
export function mentions(text: string, alternatives: string[]): boolean {
  const plainText = plain(text);
  return alternatives.some((item) => {
    const wanted = plain(item).trim();
    if (wanted === "") return text.includes(item);
    for (let at = plainText.indexOf(wanted); at >= 0; at = plainText.indexOf(wanted, at + 1)) {
      const before = plainText.slice(Math.max(0, at - 2), at);
      const after = plainText.slice(at + wanted.length, at + wanted.length + 2);
      if (!runsOn(before, wanted) && !runsOn(wanted, after)) return true;
    }
    return false;
  });
}

/** Whether a word, or a number such as 19.5 or 1,969, carries on from `left` into `right`. */
function runsOn(left: string, right: string): boolean {
  if (WORD_BEFORE.test(left.slice(-2)) && IS_WORD.test(right)) return true;
  return /\d[.,]\0\d|\d\0[.,]\d/.test(`${left.slice(-2)}\0${right.slice(0, 2)}`);
}

function plain(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[‘’ʼ]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[‐–]/g, "-")
    .replace(/[*`]/g, "")
    .replace(/\s+/g, " ");
}

export function countWords(text: string): number {
  const segments = new Intl.Segmenter("en", { granularity: "word" }).segment(
    text.replace(/\b-\b/g, ""),
  );
  return [...segments].filter(({ isWordLike }) => isWordLike).length;
}
