// The handout as a web page, styled for the screen and for paper.
import { Marked } from "marked";
import { safe } from "../../report/html/markup.ts";
import { htmlPage } from "../../report/html/page.ts";
import { anchorOf, TITLE } from "./handout.ts";
import type { HandoutPiece } from "./handout.ts";
import { AS_HTML } from "./markdown-html.ts";

const STYLE = `
:root {
  color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--paper);
  --ink: #1b1f24; --paper: #fff; --faint: #57606a; --rule: #d0d7de; --code: #f0f3f6; --accent: #005a9c;
  --exact: #eaf6f0; --exact-edge: #00664a; --live: #fff6dd; --live-edge: #b57a00; --answer: #fdeee6;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    --ink: #e4e8ec; --paper: #14171b; --faint: #a5aeb8; --rule: #3d444d; --code: #23282f; --accent: #7dbcf5;
    --exact: #142e25; --exact-edge: #4cc39a; --live: #332a12; --live-edge: #dba93c; --answer: #3a241a;
  }
}
body { max-width: 48rem; margin: 0 auto; padding: 1rem 1rem 4rem; overflow-wrap: break-word; }
a { color: var(--accent); }
h1 { font-size: 1.9rem; line-height: 1.2; margin: 1rem 0 0.3rem; }
h2 { font-size: 1.3rem; margin: 2.2rem 0 0.5rem; padding-top: 0.6rem; border-top: 2px solid var(--ink); }
h3 { font-size: 0.85rem; margin: 1.3rem 0 0.3rem; color: var(--accent); text-transform: uppercase; letter-spacing: 0.08em; }
p, ul, ol, pre, table, blockquote { margin: 0.55rem 0; }
code { font: 0.88em ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace; }
:not(pre) > code { padding: 0 0.2em; background: var(--code); border-radius: 3px; }
pre { padding: 0.5rem 0.8rem; background: var(--code); border: 1px solid var(--rule); border-radius: 4px; line-height: 1.35; white-space: pre-wrap; }
.command { display: block; padding-left: 4ch; text-indent: -4ch; }
.command span, :is(p, li) code:not(.long) { white-space: nowrap; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 0.15rem 0.6rem; border-bottom: 1px solid var(--rule); vertical-align: top; }
th:not([align]) { text-align: left; }
td:not([align]) { overflow-wrap: anywhere; }
td:first-child:not([align]) { overflow-wrap: normal; }
blockquote { padding: 0.05rem 0.8rem; background: var(--exact); border-left: 4px solid var(--exact-edge); }
.live blockquote { background: var(--live); border-left: 4px dashed var(--live-edge); }
.question { margin: 0.55rem 0; padding-left: 0.8rem; border-left: 4px solid var(--accent); }
.question ul { margin: 0.3rem 0; padding-left: 1.4rem; }
.question blockquote { background: var(--answer); border: 0; }
.question p > em:last-child { color: var(--faint); font-size: 0.9em; white-space: nowrap; }
h2, h3, p:has(+ pre), p:has(+ table), p:has(+ ol), p:has(+ .live) { break-after: avoid; }
pre, table, blockquote, .question, .live { break-inside: avoid; }
.name, .blank { display: none; }
@media (max-width: 30rem) { table { font-size: 0.85rem; } th, td { padding-inline: 0.3rem; } }
@page { margin: 16mm 18mm; @bottom-center { content: counter(page); font: 9pt system-ui, sans-serif; } }
@media print {
  :root { color-scheme: only light; font-size: 10pt; line-height: 1.4; print-color-adjust: exact; }
  body { max-width: none; padding: 0; }
  .name, .blank { display: flex; align-items: end; height: 8mm; border-bottom: 1px solid #8c959f; }
  .name { width: 60%; margin: 0 0 0 auto; }
}
`;

const markdown = new Marked(AS_HTML, {
  renderer: {
    code: ({ lang, text }) => lang === "sh" && commandsHtml(text),
    codespan: ({ text }) => text.length > 30 && `<code class="long">${safe(text)}</code>`,
    heading: ({ depth, text }) => depth === 2 && `<h2 id="${anchorOf(text)}">${safe(text)}</h2>\n`,
  },
});

/** A long command wraps with an indent, and never between the dashes and the name of a flag. */
function commandsHtml(commands: string): string {
  const lines = commands.split("\n").map((line) => {
    return `<span class="command">${safe(line).replace(/--\w+/g, "<span>$&</span>")}</span>`;
  });
  return `<pre><code>${lines.join("")}</code></pre>\n`;
}

export function handoutPage(pieces: HandoutPiece[], solved: boolean): string {
  const body = pieces.map(({ style, markdown: source, blankLines = 0 }) => {
    const html = markdown.parse(source, { async: false });
    const room = '<div class="blank"></div>'.repeat(blankLines);
    return style === "text" ? html : `<div class="${style}">\n${html}${room}</div>\n`;
  });
  const name = solved ? "" : '<p class="name">Name:</p>\n';
  return htmlPage(TITLE, `<main>\n${name}${body.join("")}</main>`, STYLE);
}
