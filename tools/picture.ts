// npm run picture. Takes the README's picture of the page, on the reference run of Ravi.
import { execFileSync } from "node:child_process";
import { launchBrowser } from "./browser.ts";

const show = ["src/cli/main.ts", "show", "reference/ravi-replay", "--format", "html"];
const html = execFileSync(process.execPath, ["--import", "tsx", ...show], { maxBuffer: Infinity });

const browser = await launchBrowser();
const page = await browser.newPage();
await page.setViewport({ width: 1280, height: 720, deviceScaleFactor: 1.5 });
await page.setContent(String(html));
await page.waitForSelector(".plot svg");
await page.screenshot({ path: "docs/page.png" });
await browser.close();
