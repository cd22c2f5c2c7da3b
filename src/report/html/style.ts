/** The colours of every page, in light and in dark. Paper always gets the light ones. */
const THEME = `
:root {
  color-scheme: light dark;
  --page: #f6f4ef; --surface: #fff; --sunken: #efece5; --rule: #d9d5cb;
  --ink: #1c2127; --faint: #565e68; --accent: #1d5fbf; --good: #0b6b45; --bad: #b0341a; --marked: #ffe08a;
  --mode-0: #0b8ba3; --mode-1: #d1410c; --mode-2: #1d6fd6; --mode-3: #0e8a5f; --mode-4: #9b3fc9;
  --mode-5: #a87400; --mode-6: #d12a7d; --mode-7: #2f2a8f; --mode-8: #7a4a2a; --mode-9: #5d7d00;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    --page: #12161c; --surface: #1b212a; --sunken: #151a21; --rule: #37404d;
    --ink: #e9ecf1; --faint: #a5aebb; --accent: #84b6ff; --good: #62d6a2; --bad: #ff9b80; --marked: #6b5200;
    --mode-0: #45d3ea; --mode-1: #ff8551; --mode-2: #62a8ff; --mode-3: #3ccf97; --mode-4: #cf8cf5;
    --mode-5: #eec03f; --mode-6: #ff7ab8; --mode-7: #e4e0ff; --mode-8: #cfa183; --mode-9: #abd047;
  }
}
:root { color: var(--ink); background: var(--page); }
@media print { :root { color-scheme: light; background: #fff; print-color-adjust: exact; } }
`;

export const STYLE = `${THEME}
* { box-sizing: border-box; }
:root { font: clamp(15px, 1.08vw, 22px) / 1.45 system-ui, sans-serif; }
body { margin: 0; overflow-wrap: anywhere; }
main { max-width: 92rem; margin: 0 auto; padding: 0.9rem clamp(0.8rem, 2vw, 2rem) 4rem; }
main.plain { max-width: 64rem; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
a { color: var(--accent); }
h1 { font-size: 1.55rem; line-height: 1.2; letter-spacing: -0.015em; margin: 0.1rem 0 0.2rem; }
h2 { font-size: 1.2rem; margin: 2.2rem 0 0.6rem; break-after: avoid; }
h3 { font-size: 1rem; margin: 0 0 0.5rem; }
h3 span { color: var(--faint); font-weight: 400; }
p { max-width: 52rem; margin: 0.6rem 0; white-space: pre-line; }
header p { max-width: none; margin: 0; }
.source { color: var(--faint); font-size: 0.85rem; }
.answer { font-size: 1.07rem; }
.aside { color: var(--faint); font-size: 0.9rem; }
.good { color: var(--good); }
.bad { color: var(--bad); font-weight: 600; }
pre { width: fit-content; max-width: 100%; margin: 0.6rem 0; padding: 0.5rem 0.8rem; border-radius: 6px; background: var(--sunken); font-size: 0.9rem; white-space: pre-wrap; }
.contents { display: flex; flex-wrap: wrap; gap: 0.3rem 1.5rem; margin-top: 1.2rem; }
.table, .dialogue { margin: 0.9rem 0; overflow-x: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
caption { padding: 0 0.6rem 0.3rem; text-align: left; font-weight: 600; }
th, td { padding: 0.22rem 0.6rem; text-align: start; vertical-align: top; overflow-wrap: normal; }
th { vertical-align: bottom; }
td { white-space: nowrap; }
.n { text-align: right; }
@media screen and (min-width: 60rem) { .table .n { padding-left: 1.5rem; } }
.table tr { border-bottom: 1px solid var(--rule); }
tfoot { font-weight: 600; }
.dialogue { max-width: 60rem; }
.dialogue td { color: var(--faint); }
.dialogue td:last-child { width: 100%; min-width: 11rem; color: inherit; white-space: pre-wrap; overflow-wrap: anywhere; }
.charts, .cards { display: grid; gap: 1rem; grid-template-columns: repeat(auto-fit, minmax(min(100%, 18rem), 1fr)); }
main > .charts { margin-top: 1rem; }
.cards { grid-template-columns: repeat(auto-fill, minmax(min(100%, 38rem), 1fr)); }
.cards .charts { grid-template-columns: repeat(auto-fit, minmax(min(100%, 15rem), 1fr)); }
.card, main > .charts > figure { padding: 0.8rem 1rem; border: 1px solid var(--rule); border-radius: 10px; background: var(--surface); }
figure { margin: 0; }
figcaption { color: var(--faint); font-size: 0.9rem; }
figure > svg { display: block; width: 100%; height: auto; }
details { border-bottom: 1px solid var(--rule); }
summary { padding: 0.55rem 0; font-weight: 600; cursor: pointer; }
tr, figure, pre, .card { break-inside: avoid; }
@media screen and (max-width: 34rem) {
  table { font-size: 0.85rem; }
  th, td { padding-inline: 0.35rem; }
  .dialogue tr { display: block; margin-bottom: 0.4rem; }
  .dialogue :is(td, th) { display: inline-block; }
  .dialogue td:last-child { display: block; width: auto; padding-top: 0; }
}
@page { margin: 14mm; }
@media print {
  :root { font-size: 9.5pt; }
  main { padding: 0; }
  .table, .dialogue { overflow: visible; }
  .table :is(th, td) { padding-inline: 0.35rem; }
  .table td:not(.n) { white-space: normal; overflow-wrap: break-word; }
  .contents, #details details:not([open]), #details:not(:has([open])) { display: none; }
}
`;
