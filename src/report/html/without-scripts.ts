// The page as it is before its script starts, and as it stays where scripts are off.
import { parseHTML } from "linkedom";
import type { ComparedMode, Comparison } from "../../analysis/comparison.ts";
import { conclusion } from "../conclusion.ts";
import type { Report } from "../report.ts";
import { htmlBlock, htmlHeader, safe } from "./markup.ts";
import {
  chartsHtml,
  CONTENTS,
  detailsOf,
  figuresHtml,
  modesHtml,
  problemsHtml,
} from "./sections.ts";

export function withoutScripts(
  report: Report,
  comparison: Comparison,
  recorded: ComparedMode[],
): string {
  const { modes } = comparison;
  if (modes.length === 0) return `<main>${htmlHeader(report, "This run has no turns yet.")}</main>`;
  const { document } = parseHTML("<!doctype html><html><body></body></html>");
  const details = detailsOf(comparison, true).map(
    ({ title, blocks }) =>
      `<details><summary>${safe(title)}</summary>${blocks.map(htmlBlock).join("\n")}</details>`,
  );
  return `<main>
${htmlHeader(report, conclusion(modes))}${problemsHtml(comparison)}
${chartsHtml(modes, document)}
${CONTENTS}
<section id="figures">${figuresHtml(comparison, recorded, report.about)}</section>
<section id="modes">${modesHtml(modes, document)}</section>
<section id="details"><h2>Details</h2>${details.join("\n")}</section>
</main>`;
}
