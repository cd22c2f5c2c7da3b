// The page for a set or a sweep. It has figures and places, no one's text, and no script.
import { parseHTML } from "linkedom";
import { cheapestFirst, spread } from "../../analysis/frontier.ts";
import type { Weighed } from "../../analysis/frontier.ts";
import type { ModeTotals } from "../../analysis/set/tally.ts";
import { describeMode } from "../../modes/names.ts";
import { frontierChart, priceChart } from "../charts/frontier.ts";
import { baselineOf, BEST_CASE, choiceTable, hasChecks, priceLabel, verdictOf } from "../choice.ts";
import { aside, heading, text } from "../report.ts";
import type { Block, Report } from "../report.ts";
import { htmlBlock, safe } from "./markup.ts";

export const CHOICE_STYLE = `
main.choice { max-width: 76rem; }
.verdict { margin: 0.7rem 0; border-left: 5px solid var(--faint); }
.verdict.found { border-left-color: var(--good); }
.verdict h2 { font-size: 1.4rem; margin: 0; }
.verdict.found h2 { color: var(--good); }
.verdict p { margin: 0.2rem 0 0; max-width: none; }
.first { display: grid; gap: 0.7rem; grid-template-columns: repeat(auto-fit, minmax(min(100%, 24rem), 1fr)); }
.first h2 { font-size: 1rem; margin: 0; }
.first .table { margin: 0.3rem 0 0; }
.first table { width: 100%; }
.first .table .n { padding-left: 0.35rem; }
.first tbody tr:last-child { border-bottom: 0; }
.first p { margin: 0.4rem 0 0; }
@media screen and (max-width: 34rem) {
  .choice h1, .verdict h2 { font-size: 1.15rem; }
  .choice .card { padding: 0.5rem 0.6rem; }
  .verdict p { font-size: 0.93rem; }
  .first .aside { display: none; }
}
`;

const LIMIT_OF_A_REPLAY =
  "These figures come from playing recorded conversations again under each mode. They show what " +
  "each mode would have sent. They cannot show whether the assistant would still have succeeded.";

export function choicePage(report: Report, weighed: NonNullable<Report["choice"]>): string {
  const { headline, reasons } = verdictOf(weighed);
  const bill = htmlBlock({ kind: "table", ...choiceTable(modesInBill(weighed), weighed, true) });
  const meanings = [...new Set([...spread(weighed.frontier, 12), ...modesInBill(weighed)])].map(
    ({ mode }) => [mode, describeMode(mode)],
  );
  const below: Block[] = [
    heading("The figures"),
    ...weighed.below,
    heading("What the modes do"),
    { kind: "dialogue", rows: meanings },
    heading("What this cannot show"),
    text(LIMIT_OF_A_REPLAY),
    ...report.details,
  ];
  const caveat = weighed.tariff && !weighed.hasTimes ? htmlBlock(text(BEST_CASE)) : "";
  const terms = [
    ...(weighed.tariff
      ? ["With cache is the bill when the service's cache of prompts is used."]
      : []),
    ...(hasChecks(weighed)
      ? ["A check is a test question. Its facts are sent if its answer is in the prompt."]
      : []),
    ...(baselineOf(weighed) ? ["The mode all resends the whole conversation every time."] : []),
  ];
  return `<main class="choice">
<header><h1 dir="auto">${safe(report.title)}</h1><p class="source">${safe(report.source.join(" "))}</p></header>
<section class="card verdict${weighed.recommended ? " found" : ""}"><h2>${safe(headline.replace(/\.$/, ""))}</h2><p>${safe(reasons.join(" "))}</p></section>
<div class="first">
<section class="card bill"><h2>${safe(priceLabel(weighed))}</h2>${bill}${caveat}${aside(terms).map(htmlBlock).join("")}</section>
${chart(weighed)}
</div>
${below.map(htmlBlock).join("\n")}
</main>`;
}

/** Few enough rows to leave room for the chart on a phone. `all` comes last, to compare with. */
function modesInBill(weighed: Weighed): ModeTotals[] {
  const all = baselineOf(weighed);
  const worthShowing = hasChecks(weighed) ? weighed.frontier : cheapestFirst(weighed.modes);
  const others = worthShowing.filter((mode) => mode !== all);
  const most = hasChecks(weighed) ? 4 : 6;
  const rows = [...spread(others, most, weighed.recommended), ...(all ? [all] : [])];
  return rows.length > 0 ? rows : weighed.modes.slice(0, 5);
}

function chart(weighed: Weighed): string {
  if (weighed.frontier.length === 0) return "";
  const { document } = parseHTML("<!doctype html><html><body></body></html>");
  const frame = { document, width: 400, height: 250 };
  const [title, svg] = hasChecks(weighed)
    ? ["Facts sent, against cost", frontierChart(weighed, modesInBill(weighed), frame)]
    : ["What each mode costs", priceChart(weighed, frame)];
  const key = hasChecks(weighed)
    ? `<figcaption>Nothing beats the solid dots. The dashed line is the target, ${weighed.minFacts}%.</figcaption>`
    : "";
  return `<section class="card"><h2>${title}</h2><figure>${svg.outerHTML}${key}</figure></section>`;
}
