export const STYLE = `
:root { color-scheme: light; font: 16px/1.5 system-ui, sans-serif; color: #1b1f24; background: #fff; }
body { max-width: 62rem; margin: 0 auto; padding: 1rem 1rem 4rem; overflow-wrap: anywhere; }
h1 { font-size: 1.7rem; line-height: 1.2; margin: 1.2rem 0 0.6rem; }
h2 { font-size: 1.15rem; margin: 2.2rem 0 0.6rem; padding-top: 0.6rem; border-top: 1px solid #d0d7de; break-after: avoid; }
p { max-width: 46rem; white-space: pre-line; }
.source { max-width: none; margin: 0.4rem 0; padding: 0.5rem 0.8rem; background: #fff6dd; border-left: 4px solid #e69f00; }
.aside, figcaption span { color: #57606a; font-size: 0.9rem; }
.good { color: #00664a; }
.bad { color: #a33a00; font-weight: 600; }
pre { padding: 0.6rem 0.8rem; background: #f4f6f8; font-size: 0.85rem; white-space: pre-wrap; break-inside: avoid; }
.table, .dialogue { margin: 0.8rem 0; overflow-x: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
tr, figure { break-inside: avoid; }
th, td { padding: 0.2rem 0.6rem; text-align: left; vertical-align: top; white-space: nowrap; }
.n { text-align: right; }
.table th, .table td { border-bottom: 1px solid #e1e5ea; }
.dialogue td { color: #57606a; }
.dialogue td:last-child { color: inherit; white-space: pre-wrap; text-align: left; }
.figures { display: grid; gap: 1.5rem 2rem; grid-template-columns: repeat(auto-fill, minmax(min(100%, 24rem), 1fr)); }
.figures.small { grid-template-columns: repeat(auto-fill, minmax(min(100%, 17rem), 1fr)); }
figure { margin: 0; }
figure > svg { width: 100%; height: auto; }
figcaption b, figcaption span { display: block; }
.legend { display: flex; flex-wrap: wrap; gap: 0.2rem 1.2rem; margin: 0.6rem 0; font-size: 0.9rem; break-after: avoid; }
.legend i { display: inline-block; width: 0.8rem; height: 0.8rem; margin-right: 0.35rem; }
@media screen and (max-width: 34rem) {
  table { font-size: 0.8rem; }
  th, td { padding: 0.2rem 0.3rem; }
  /* A shadow on the right for as long as there is more to scroll to. */
  .table { background: linear-gradient(to left, #fff 60%, #fff0) right / 2rem 100% no-repeat local, linear-gradient(to left, #0005, #0000) right / 0.8rem 100% no-repeat; }
}
@page { margin: 16mm; }
@media print {
  :root { font-size: 10pt; print-color-adjust: exact; }
  body { padding: 0; }
  .table, .dialogue { overflow: visible; }
  .figures { display: block; }
  figure { display: inline-block; width: 47%; margin: 0 2% 1rem 0; vertical-align: top; }
  .small figure { width: 30%; }
}
`;
