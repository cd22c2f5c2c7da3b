// The handout as a web page, styled for the screen and for paper.
import { Marked } from "marked";
import { safe } from "../../report/html/markup.ts";
import { htmlPage } from "../../report/html/page.ts";
import { TITLE } from "./handout.ts";
import type { HandoutPiece } from "./handout.ts";

const STYLE = `
:root { color-scheme: light; font: 16px/1.5 system-ui, sans-serif; color: #1b1f24; background: #fff; }
body { max-width: 48rem; margin: 0 auto; padding: 1rem 1rem 4rem; overflow-wrap: break-word; }
h1 { font-size: 1.9rem; line-height: 1.2; margin: 1rem 0 0.3rem; }
h2 { font-size: 1.3rem; margin: 2.2rem 0 0.5rem; padding-top: 0.6rem; border-top: 2px solid #1b1f24; }
h3 { font-size: 0.85rem; margin: 1.3rem 0 0.3rem; color: #005a9c; text-transform: uppercase; letter-spacing: 0.08em; }
p, ul, ol, pre, table, blockquote { margin: 0.55rem 0; }
code { font: 0.88em ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace; }
:not(pre) > code { padding: 0 0.2em; background: #eef1f4; border-radius: 3px; }
pre { padding: 0.5rem 0.8rem; background: #f4f6f8; border: 1px solid #d0d7de; border-radius: 4px; line-height: 1.35; white-space: pre-wrap; }
.command { display: block; padding-left: 4ch; text-indent: -4ch; }
.command span, :not(pre) > code { white-space: nowrap; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 0.15rem 0.6rem; border-bottom: 1px solid #d0d7de; vertical-align: top; }
th:not([align]) { text-align: left; }
blockquote { padding: 0.05rem 0.8rem; background: #eaf6f0; border-left: 4px solid #00664a; }
.live blockquote { background: #fff6dd; border-left: 4px dashed #b57a00; }
.question { margin: 0.55rem 0; padding-left: 0.8rem; border-left: 4px solid #005a9c; }
.question ul { margin: 0.3rem 0; padding-left: 1.4rem; }
.question blockquote { background: #fdeee6; border: 0; }
.question p > em:last-child { color: #57606a; font-size: 0.9em; white-space: nowrap; }
h2, h3, p:has(+ pre), p:has(+ table), p:has(+ ol), p:has(+ .live) { break-after: avoid; }
pre, table, blockquote, .question, .live { break-inside: avoid; }
@page { margin: 16mm 18mm; @bottom-center { content: counter(page); font: 9pt system-ui, sans-serif; } }
@media print {
  :root { font-size: 10pt; line-height: 1.4; print-color-adjust: exact; }
  body { max-width: none; padding: 0; }
}
`;

const markdown = new Marked({
  // The handout has no links of its own, so an address in a scenario or an id stays text.
  tokenizer: { url: () => undefined },
  renderer: { code: ({ lang, text }) => lang === "sh" && commandsHtml(text) },
});

/** A long command wraps with an indent, and never between the dashes and the name of a flag. */
function commandsHtml(commands: string): string {
  const lines = commands.split("\n").map((line) => {
    return `<span class="command">${safe(line).replace(/--\w+/g, "<span>$&</span>")}</span>`;
  });
  return `<pre><code>${lines.join("")}</code></pre>\n`;
}

export function handoutPage(pieces: HandoutPiece[]): string {
  const body = pieces.map(({ style, markdown: source }) => {
    const html = markdown.parse(source, { async: false });
    return style === "text" ? html : `<div class="${style}">\n${html}</div>\n`;
  });
  return htmlPage(TITLE, body.join(""), STYLE);
}
