// npm run picture. Takes the README's picture of the page, on the run that the README prints.
import { execFileSync } from "node:child_process";
import { launchBrowser } from "./browser.ts";

const run = ["src/cli/main.ts", "ravi", "--provider", "scripted", "--format", "html"];
const html = execFileSync(process.execPath, ["--import", "tsx", ...run], { maxBuffer: Infinity });

const browser = await launchBrowser();
const page = await browser.newPage();
await page.setViewport({ width: 1280, height: 720, deviceScaleFactor: 1.5 });
await page.setContent(String(html));
await page.waitForSelector(".plot svg");
await page.screenshot({ path: "docs/page.png" });
await browser.close();
