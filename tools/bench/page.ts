// How soon the page can be used, and how closely it follows its two sliders, in Chromium.
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Page } from "puppeteer-core";
import { launchBrowser } from "../browser.ts";
import { oursIn } from "./install.ts";
import { madeUpScenario } from "./made-up.ts";
import { measure, megabytes, printTable, RUNS, workFolder } from "./measure.ts";

const MODES = "none all last4 pairs3 pairs3+facts pairs3+first pairs3+search".split(" ");
const STEPS = [0.3, 0.9, 0.1, 0.7, 0.5];

export async function benchPage(folder: string): Promise<void> {
  const browser = await launchBrowser();
  const rows: string[][] = [];
  for (const turns of [40, 300, 1000]) {
    const cwd = workFolder(folder);
    writeFileSync(join(cwd, "s.json"), JSON.stringify(madeUpScenario(turns)));
    const flags = "--provider scripted --num-ctx 1000000 --out page.html".split(" ");
    await measure({ argv: [oursIn(folder), "s.json", ...MODES, ...flags], cwd });
    const file = join(cwd, "page.html");

    const opens: number[] = [];
    const turnMoves: number[] = [];
    const windowMoves: number[] = [];
    for (let run = 0; run < RUNS; run++) {
      const page = await browser.newPage();
      await page.setViewport({ width: 1280, height: 720 });
      await page.evaluateOnNewDocument(WATCH_CHARTS);
      await page.goto(pathToFileURL(file).href);
      opens.push(Number(await page.evaluate("firstChart")));
      await page.waitForSelector("#details");
      for (const share of STEPS) turnMoves.push(await drag(page, "Turn", share));
      for (const share of STEPS) windowMoves.push(await drag(page, "The window's size", share));
      await page.close();
    }
    const times = [opens, turnMoves, windowMoves].map(medianAndWorst);
    rows.push([String(turns), megabytes(statSync(file).size / 2 ** 20), ...times]);
  }
  await browser.close();
  printTable(["Turns", "File", "Opens", "Turn slider", "What-if slider"], rows);
}

/** Runs in the page. `nextChart` resolves to the time at which a new chart has been painted. */
const WATCH_CHARTS = `
  const nextChart = () => new Promise((painted) => {
    const observer = new MutationObserver((changes) => {
      if (!changes.some(({ target }) => target.className === "plot")) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => painted(performance.now())));
    });
    observer.observe(document, { childList: true, subtree: true });
  });
  Object.assign(window, { nextChart, firstChart: nextChart() });`;

async function drag(page: Page, label: string, share: number): Promise<number> {
  const taken = await page.evaluate(`(async () => {
    const slider = document.querySelector(\`[aria-label="${label}"]\`);
    const [painted, start] = [nextChart(), performance.now()];
    slider.value = Math.ceil(slider.max * ${share});
    slider.dispatchEvent(new Event("input"));
    return (await painted) - start;
  })()`);
  return Number(taken);
}

function medianAndWorst(times: number[]): string {
  const sorted = times.map(Math.round).sort((a, b) => a - b);
  return `${sorted[sorted.length >> 1]} ms (${sorted.at(-1)})`;
}
