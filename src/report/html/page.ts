// A report as one HTML file that asks the network for nothing.
import { digestOf } from "../../core/hash.ts";
import { tokenizerIn } from "../../core/model.ts";
import type { Report } from "../report.ts";
import { pageData } from "./data.ts";
import type { PageData, PagePrograms } from "./data.ts";
import { spelledOut } from "../formats/cells.ts";
import { htmlBlock, htmlHeader, safe } from "./markup.ts";
import { STYLE } from "./style.ts";

export async function writeHtml(report: Report, programs: PagePrograms): Promise<string> {
  if (report.choice) {
    const { choicePage, CHOICE_STYLE } = await import("./choice-page.ts");
    return htmlPage(report.title, choicePage(report, report.choice), STYLE + CHOICE_STYLE);
  }
  if (!report.runs) {
    const blocks = [...report.summary, ...report.details].map(htmlBlock).join("\n");
    return htmlPage(report.title, `<main class="plain">${htmlHeader(report)}${blocks}</main>`);
  }
  const { comparison, recorded } = report.runs;
  const { withoutScripts } = await import("./without-scripts.ts");
  const needsCounter = comparison.modes.some(({ run }) => tokenizerIn(run.server) === "llama3");
  const body = withoutScripts(report, comparison, recorded);
  return appPage(report.title, body, pageData(comparison, recorded), programs, needsCounter);
}

/** The script takes the place of `body` when it starts. */
export async function appPage(
  title: string,
  body: string,
  data: PageData,
  programs: PagePrograms,
  withCounter: boolean,
): Promise<string> {
  const scripts = await Promise.all([
    ...(withCounter ? [programs("page-counter")] : []),
    programs("page"),
  ]);
  const page = withScripts(body, data, scripts);
  const allowed = page.policy + (data.isServed ? "; connect-src 'self'" : "");
  return htmlPage(title, page.body, STYLE, allowed);
}

/** A page's body with its data and scripts, and the `script-src` rule that lets only those run. */
export function withScripts(
  body: string,
  data: object,
  scripts: string[],
): { body: string; policy: string } {
  const hashes = scripts.map(
    (script) => `'sha256-${btoa(String.fromCharCode(...digestOf(script)))}'`,
  );
  // With "<" spelled out, no text can end the element, and none can steer a terminal either.
  const json = JSON.stringify(data).replace(
    /[<\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g,
    spelledOut,
  );
  const parts = [
    `<div id="app">${body}</div>`,
    `<script id="data" type="application/json">${json}</script>`,
    ...scripts.map((script) => `<script>${script}</script>`),
  ];
  return { body: parts.join("\n"), policy: `; script-src ${hashes.join(" ")}` };
}

export function htmlPage(title: string, body: string, style: string = STYLE, allowed = ""): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'${allowed}">
<link rel="icon" href="data:,">
<title>${safe(title)}</title>
<style>${style}</style>
</head>
<body>
${body}
</body>
</html>
`;
}
