import type { Report } from "../report.ts";
import { htmlBlock, safe } from "./markup.ts";
import { STYLE } from "./style.ts";

/** One file with no script and no link out. The charts are drawn here, as SVG. */
export async function writeHtml(report: Report): Promise<string> {
  const { source, title, about, summary, details, entries = [] } = report;
  const figures = entries.length > 0 ? (await import("./figures.ts")).htmlFigures(entries) : "";
  const body = [
    ...source.map((line) => `<p class="source">${safe(line)}</p>`),
    `<h1>${safe(title)}</h1>`,
    about ? `<p>${safe(about)}</p>` : "",
    ...summary.map(htmlBlock),
    figures,
    ...details.map(htmlBlock),
  ];
  return htmlPage(title, body.join("\n"));
}

export function htmlPage(title: string, body: string, style: string = STYLE): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${safe(title)}</title>
<style>${style}</style>
</head>
<body>
${body}
</body>
</html>
`;
}
