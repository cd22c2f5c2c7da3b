import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { findProgram } from "../../tools/servers/programs.ts";
import { cli } from "../support/cli.ts";
import { fakeOllama } from "../support/fake-ollama.ts";

async function open(args: string[], width: number) {
  const { cwd } = await cli([...args, "--out", "report.html"]);
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? findProgram("chromium"),
  });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width, height: 800 }, offline: true });
  const events: string[] = [];
  page.on("request", (request) => request.isNavigationRequest() || events.push(request.url()));
  page.on("console", (line) => events.push(line.text()));
  await page.goto(pathToFileURL(join(cwd, "report.html")).href);
  return { page, events };
}

test.each([360, 1280])(
  "at %i pixels the report needs no network, and everything fits",
  async (width) => {
    const { page, events } = await open(["compare", "reference/long"], width);
    expect(events).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
      width,
    );
    // Three charts, and a grid for each of seven modes.
    expect(await page.locator("figure > svg").count()).toBe(10);
    const clipped = await page.locator("svg text").evaluateAll((labels) =>
      labels
        .filter((label) => {
          const [inner, outer] = [
            label.getBoundingClientRect(),
            label.closest("svg").getBoundingClientRect(),
          ];
          return (
            inner.left < outer.left - 1 ||
            inner.right > outer.right + 1 ||
            inner.top < outer.top - 1
          );
        })
        .map((label) => label.textContent),
    );
    expect(clipped).toEqual([]);
    expect(await page.innerText("body")).toContain("What did I say my name was?");
  },
);

test("the chart has a point for each count, at a height in proportion to it", async () => {
  const { page } = await open(["ravi", "all", "--provider", "scripted"], 1280);
  const heights = await page
    .locator('figure:has-text("Each turn") [aria-label="dot"]')
    .first()
    .locator("> *")
    .evaluateAll((dots) => dots.map((dot) => dot.getBoundingClientRect().y));
  const counts = heights.map((y) =>
    Math.round(55 + ((246 - 55) * (heights[0] - y)) / (heights[0] - heights[4])),
  );
  expect(counts).toEqual([55, 104, 159, 203, 246]);
});

test("a reply's markup is shown, not run", async () => {
  const content = '<script>console.log("ran")</script><img src=x onerror="console.log(1)">';
  const { url } = await fakeOllama({ chat: () => ({ content }) });
  const { page, events } = await open(["cs3940", "--host", url], 1280);
  expect(await page.innerText("body")).toContain(content);
  expect([events, await page.locator("script, img").count()]).toEqual([[], 0]);
});
