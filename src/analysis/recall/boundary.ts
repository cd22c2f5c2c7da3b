// Whether a place in a plain text is the edge of a word. An item must begin and end at one.

const UNSPACED = String.raw`[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmr}\p{sc=Mymr}]`;
const KOREAN = String.raw`\p{sc=Hang}`;
const SPACED = String.raw`(?!${UNSPACED}|${KOREAN})[\p{L}\p{M}\p{N}]`;

const IN_UNSPACED = between(UNSPACED, UNSPACED);
const IN_KOREAN = between(KOREAN, KOREAN);
const IN_WORD = [
  between(SPACED, SPACED),
  // Each of 19.5, 1,19, 3:30 and −5 is one number.
  between(String.raw`\d[.,:]|−`, String.raw`\d`),
  between(String.raw`\d`, String.raw`[.,:]\d`),
  // The score 2/3 is not 3 and the code B-12 is not 12, though 20/7/1969 holds its year.
  between(String.raw`\d/|[a-z]-`, String.raw`\d{1,3}\b`),
  between("[a-z]", String.raw`\+\+|#`),
];

/** Korean writes particles and the verb "to be" straight after a noun: 자전거는, 서울입니다. */
const KOREAN_ENDING =
  /(?:님|씨|들)?(?:입니|이?(?:라고|라는|에요|예요|었|였|시|세요|네요|군요|죠)|(?:에서|에게|한테|으로|부터|까지|처럼|보다|하고|[은는이가을를의에와과도만로랑나야요다고며인]){0,3}(?!\p{sc=Hang}))/uy;

let segmenter: Intl.Segmenter | undefined;

export function isWholeWord(text: string, start: number, end: number): boolean {
  const hasEnding = fits(IN_KOREAN, text, end) && fits(KOREAN_ENDING, text, end);
  // The dictionary takes 北京市, "Beijing city", for one word.
  return isEdge(text, start) && (hasEnding || text[end] === "市" || isEdge(text, end));
}

function isEdge(text: string, at: number): boolean {
  if (!fits(IN_UNSPACED, text, at)) {
    return !fits(IN_KOREAN, text, at) && !IN_WORD.some((inside) => fits(inside, text, at));
  }
  // Only the nearby text is split, because splitting by dictionary is slow.
  const from = Math.max(0, at - 24);
  segmenter ??= new Intl.Segmenter("en", { granularity: "word" });
  return segmenter.segment(text.slice(from, at + 24)).containing(at - from)!.index === at - from;
}

function between(left: string, right: string): RegExp {
  return new RegExp(`(?<=${left})(?=${right})`, "uy");
}

function fits(sticky: RegExp, text: string, at: number): boolean {
  sticky.lastIndex = at;
  return sticky.test(text);
}
