// How the lab's Markdown becomes HTML, in the handout and in the page.
import type { MarkedExtension } from "marked";

export const AS_HTML: MarkedExtension = {
  // An address or a tag in a scenario, an id or a question stays text. Only a line break is let through.
  tokenizer: {
    url: () => undefined,
    html: () => undefined,
    tag: (source) => (source.startsWith("<br>") ? false : undefined),
  },
  hooks: { postprocess: withOwnDirections },
};

/**
 * Lets each table cell and each quotation have its own direction, since a message may be in Arabic
 * in an English sentence.
 */
function withOwnDirections(html: string): string {
  return html
    .replaceAll("<td>", '<td dir="auto">')
    .replace(/(“|&quot;)((?:[^<]|<br>)*?)(”|&quot;)/g, "$1<bdi>$2</bdi>$3");
}
