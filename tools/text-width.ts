// string-width, as dist/ has it. The library takes a tenth of a short run to prepare for emoji, so
// it is loaded only when a text has more than Latin letters and the marks that our reports use.
import type * as Library from "string-width";

/** Each of these is one column wide, whatever stands beside it. */
export const NARROW = /^[ -~¡-¬¯-ÿ–—‘’“”…→−≈≤≥─█▌]*$/;

export default function stringWidth(text: string, options?: Library.Options): number {
  if (options?.ambiguousIsNarrow !== false && NARROW.test(text)) return text.length;
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- The caller cannot wait.
  return (require("string-width") as typeof Library).default(text, options);
}
